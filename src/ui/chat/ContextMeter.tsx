import type { ReactNode } from 'react';
import { estimate } from '../../ai/context/tokens';
import type { Attachment } from '../../shared/chat';
import { useLoaded } from '../common/hooks';
import { useApp } from '../state/app';
import { liveTurnOf, useChats } from '../state/chats';
import { measure } from '../state/turns';

const short = (tokens: number): string =>
  tokens < 1000 ? String(tokens) : `${(tokens / 1000).toFixed(1).replace('.0', '')}k`;

/** How full the window is: the chat so far, and what is about to be sent. */
export function ContextMeter({
  limit,
  draft,
  attachments,
}: {
  limit: number;
  draft: string;
  attachments: Attachment[];
}): ReactNode {
  const running = useChats((state) => liveTurnOf(state)?.reply.usage);
  const chatKey = useChats(
    ({ visit, messages, serversOff }) => `${visit} ${messages.length} ${messages.at(-1)?.state} ${serversOff.join()}`,
  );
  const appKey = useApp(({ settings, tools }) =>
    JSON.stringify([settings, tools.map(({ policy }) => policy === 'off')]),
  );
  const { value: measured } = useLoaded(measure, `${chatKey} ${appKey} ${limit}`);
  const { instructions = 0, tools = 0, history = 0, attachments: attached = 0 } = running ?? measured ?? {};
  const sections = {
    instructions,
    tools,
    history: history + estimate(draft),
    attachments: attached + estimate(attachments.map(({ text }) => text).join('')),
  };
  const used = Object.values(sections).reduce((sum, tokens) => sum + tokens);
  const detail = Object.entries(sections).map(([name, tokens]) => `${name} ${tokens.toLocaleString('en')}`);
  return (
    <div
      className="meter"
      tabIndex={0}
      role="meter"
      aria-label="Context window"
      aria-valuemin={0}
      aria-valuemax={limit}
      aria-valuenow={Math.min(used, limit)}
      aria-valuetext={detail.join(', ')}
    >
      <div className="meter-bar">
        {Object.entries(sections).map(([name, tokens]) => (
          <span key={name} className={name} style={{ width: `${(100 * tokens) / Math.max(limit, used)}%` }} />
        ))}
      </div>
      {`${short(used)} / ${short(limit)}`}
      <ul className="meter-legend card">
        {Object.entries(sections).map(([name, tokens]) => (
          <li key={name}>
            <span className={`dot ${name}`} /> <span className="grow">{name}</span> {tokens.toLocaleString('en')}
          </li>
        ))}
      </ul>
    </div>
  );
}
