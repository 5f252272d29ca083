import { useEffect, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { failureOf, isToolPart } from '../../shared/chat';
import { t, translate } from '../../shared/i18n';
import { clip, formatDuration } from '../../shared/text';
import { Icon } from '../common/Icon';
import { liveTurnOf, useChats, useIsBusy, type LiveTurn } from '../state/chats';
import { shortName } from '../state/models';

const PATIENCE_MS = 5000;

function statusOf({ reply, step, quietSince }: LiveTurn, now: number): [tone?: string, text?: string, aside?: string] {
  const waited = now - quietSince;
  const last = reply.parts.at(-1);
  const open = reply.parts
    .filter(isToolPart)
    .find(({ status }) => status.state === 'running' || status.state === 'awaiting-approval');
  if (open?.status.state === 'awaiting-approval') return ['asking', t('chat.waitingYourApproval', { name: open.name })];
  if (open) {
    const text = t('labels.running', { name: open.name }) + (step ? ` (${step.step}/${step.maxSteps})` : '');
    return ['running', text, t('chat.parameters', { count: Object.keys(open.arguments).length })];
  }
  if (last?.type === 'tool') {
    const cause = translate(failureOf(last) ?? '');
    if (cause) return ['failed', t('common.failedName', { name: last.name, cause: clip(cause, 160) })];
  } else if (last && last.type !== 'notice' && waited < PATIENCE_MS) return [];
  if (!reply.model || reply.shortcut) return [];
  const why = reply.parts.length === 0 ? t('chat.loadingReadingPrompt') : '';
  const aside = waited >= PATIENCE_MS ? `${formatDuration(waited).replace(/\.\d/, '')}. ${why}` : undefined;
  return ['waiting', t('chat.waitingFor', { name: shortName(reply.model.name) }), aside];
}

/** What the running turn is doing. Its live region stays between turns, so that screen readers follow it. */
export function TurnStatus(): ReactNode {
  const [now, setNow] = useState(0);
  const running = useIsBusy();
  const [tone, text, aside] = useChats(
    useShallow((state) => {
      const turn = liveTurnOf(state);
      return turn ? statusOf(turn, now) : [];
    }),
  );
  useEffect(() => {
    const timer = running ? setInterval(() => setNow(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  return (
    <div className={tone ? `turn-status ${tone}` : 'unseen'}>
      {tone && <Icon name="wrench" />}
      <span role="status">{text}</span>
      {aside && <span className="hint">{aside}</span>}
    </div>
  );
}
