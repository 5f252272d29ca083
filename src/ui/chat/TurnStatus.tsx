import { useEffect, useState, type ReactNode } from 'react';
import { isToolPart } from '../../shared/chat';
import { clip, count, formatDuration } from '../../shared/text';
import { Icon } from '../common/controls';
import type { LiveTurn } from '../state/chats';

const PATIENCE_MS = 5000;

export function TurnStatus({ turn: { reply, step, quietSince } }: { turn: LiveTurn }): ReactNode {
  const [now, setNow] = useState(quietSince);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const waited = now - quietSince;
  const last = reply.parts.at(-1);
  const open = reply.parts
    .filter(isToolPart)
    .find(({ status }) => status.state === 'running' || status.state === 'awaiting-approval');
  const failed =
    last &&
    isToolPart(last) &&
    (last.status.state === 'failed' ? last.status.result : last.status.state === 'invalid' && last.status.fault);
  const line = (tone: string, text: string, aside?: string | false): ReactNode => (
    <div className={`turn-status ${tone}`}>
      <Icon name="wrench" />
      <span role="status">{text}</span>
      {aside && <span className="hint">{aside}</span>}
    </div>
  );

  if (open?.status.state === 'awaiting-approval') return line('asking', `${open.name} is waiting for your approval`);
  if (open)
    return line(
      'running',
      `Running ${open.name} (${step?.step}/${step?.maxSteps})`,
      count(Object.keys(open.arguments).length, 'parameter'),
    );
  if (failed && isToolPart(last)) return line('failed', `${last.name} failed: ${clip(failed, 160)}`);
  if (last && !isToolPart(last) && last.type !== 'notice' && waited < PATIENCE_MS) return null;
  const why = reply.parts.length === 0 ? 'It is loading, or reading the prompt.' : '';
  return line(
    'waiting',
    `Waiting for ${reply.model?.name}…`,
    waited >= PATIENCE_MS && `${formatDuration(waited).replace(/\.\d/, '')}. ${why}`,
  );
}
