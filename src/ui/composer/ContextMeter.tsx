import { useMemo, type ReactNode } from 'react';
import { estimate } from '../../ai/context/tokens';
import type { Draft } from '../../shared/chat';
import { language, t } from '../../shared/i18n';
import { useLoaded } from '../state/use-loaded';
import { useApp } from '../state/app';
import { liveTurnOf, useChats } from '../state/chats';
import { measure } from '../state/engine';

const short = (tokens: number): string =>
  tokens < 1000 ? String(tokens) : `${(tokens / 1000).toFixed(1).replace('.0', '')}k`;

/** How full the window is: the chat so far, and what is about to be sent. */
export function ContextMeter({ limit, draft }: { limit: number; draft: Draft }): ReactNode {
  const running = useChats((state) => liveTurnOf(state)?.reply.usage);
  const open = useChats((state) => state.open);
  // Until a running turn reports its own figures, those from before it stand.
  const last = useChats(({ messages }) =>
    messages.findLast(({ role, state }) => role === 'assistant' && state !== 'running'),
  );
  const { settings, tools: all } = useApp();
  const key = useMemo(
    () =>
      JSON.stringify([
        open.serversOff,
        open.options,
        open.model,
        open.projectId,
        last?.id,
        settings,
        all.map(({ policy }) => policy === 'off'),
        limit,
      ]),
    [open, last, settings, all, limit],
  );
  const { value: measured } = useLoaded(measure, key);
  const attaching = useMemo(
    () => draft.attachments.reduce((sum, { text }) => sum + estimate(text), 0),
    [draft.attachments],
  );

  const { instructions = 0, tools = 0, history = 0, attachments = 0 } = running ?? measured ?? {};
  const sections = [
    { id: 'instructions', name: t('common.instructions'), tokens: instructions },
    { id: 'tools', name: t('common.tools'), tokens: tools },
    { id: 'history', name: t('common.history'), tokens: history + estimate(draft.text) },
    { id: 'attachments', name: t('composer.attachments'), tokens: attachments + attaching },
  ];
  const used = sections.reduce((sum, { tokens }) => sum + tokens, 0);
  return (
    <div
      className="meter"
      tabIndex={0}
      role="meter"
      aria-label={t('composer.contextWindow')}
      aria-valuemin={0}
      aria-valuemax={limit}
      aria-valuenow={Math.min(used, limit)}
      aria-valuetext={sections.map(({ name, tokens }) => `${name} ${tokens}`).join(', ')}
    >
      <div className="meter-bar">
        {sections.map(({ id, tokens }) => (
          <span key={id} className={id} style={{ width: `${(100 * tokens) / Math.max(limit, used)}%` }} />
        ))}
      </div>
      <span className="meter-figure">{`${short(used)} / ${short(limit)}`}</span>
      <ul className="meter-legend card">
        {sections.map(({ id, name, tokens }) => (
          <li key={id}>
            <span className={`dot ${id}`} />
            <span className="grow">{name}</span>
            {tokens.toLocaleString(language())}
          </li>
        ))}
      </ul>
    </div>
  );
}
