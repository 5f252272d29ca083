import type { ReactNode } from 'react';
import type { Part, ToolPart } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { Disclosure } from '../common/Disclosure';
import { Icon } from '../common/Icon';
import { ToolRow } from './ToolRow';

const MIN_FOLDED = 3;

/** A call that failed, changed something or needs an answer stays in sight. */
const mayFold = (part?: Part): boolean =>
  part?.type === 'tool' && part.status.state === 'done' && !part.changes && !part.product && !part.app;

/** Each part alone, but a run of finished reads together. `index` is that of the first. */
export function folded(parts: Part[]): { index: number; parts: [Part, ...Part[]] }[] {
  const groups: ReturnType<typeof folded> = [];
  for (let index = 0; index < parts.length;) {
    let end = index;
    while (mayFold(parts[end])) end++;
    const own = parts.slice(index, end - index >= MIN_FOLDED ? end : index + 1) as [Part, ...Part[]];
    groups.push({ index, parts: own });
    index += own.length;
  }
  return groups;
}

export function ReadRows({ calls, replyId }: { calls: ToolPart[]; replyId: string }): ReactNode {
  const areFiles = calls.every(({ name, arguments: { path } }) => name.startsWith('read_') && typeof path === 'string');
  const text = areFiles
    ? t('chat.readFiles', { count: new Set(calls.map((call) => call.arguments.path)).size })
    : t('chat.madeCalls', { count: calls.length });
  const summary = (
    <>
      <Icon name="check" className="state" />
      <span className="ellipsis">{text}</span>
    </>
  );
  return (
    <div className="tool-row card done">
      <Disclosure summary={summary}>
        {calls.map((call) => (
          <ToolRow key={call.id} call={call} replyId={replyId} />
        ))}
      </Disclosure>
    </div>
  );
}
