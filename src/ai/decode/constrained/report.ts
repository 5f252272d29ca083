/** What was changed, in the app's words. A small model that retells a change gets it wrong. */
import type { ToolPart } from '../../../shared/chat';
import { clip, codeBlock } from '../../../shared/text';
import { escapeLine } from '../../shortcuts/markdown';
import type { Turn } from '../../turn';

const MAX_SHOWN_CHARS = 1500;

const fenced = (text: string, language?: string): string => codeBlock(clip(text.trimEnd(), MAX_SHOWN_CHARS), language);

const said = (turn: Turn, sentence: string): string => escapeLine(turn.ports.translate?.(sentence) ?? sentence);

function paragraphsOf(turn: Turn, call: ToolPart): string[] {
  const say = (sentence: string): string => said(turn, sentence);
  const { status, label } = call;
  if (status.state === 'denied') return [say(`${label[0]} was denied, so I stopped there.`)];
  if (status.state === 'failed' || status.state === 'invalid')
    return [
      say(`${label[0]} did not work.`),
      say(('result' in status ? status.result : status.fault).split('\n')[0] ?? ''),
    ];
  if (status.state !== 'done') return [];
  const role = turn.workspace?.roleOf(call);
  if (role === 'write') return [say(`${label[1]}.`), fenced(String(call.arguments.content))];
  if (role === 'edit') {
    const changed = status.result.replace(/^[^]*?^@@/m, '').match(/^[-+].*/gm) ?? [];
    return [say(`${label[1]}.`), fenced(changed.join('\n'), 'diff')];
  }
  // A plan's result starts with its summary, and then lists its files.
  const [summary = '', files] = status.result.split('\n\n');
  return summary.startsWith(label[1]) ? [say(summary), ...(files ? [fenced(files)] : [])] : [say(`${label[1]}.`)];
}

/** Empty when the turn tried no change to the folders. A failure that was then put right is left out. */
export function reportOf(turn: Turn, problem?: string): string {
  const changes = turn.calls.filter((call) => call.changes && turn.workspace?.has(call));
  const standing = changes.filter(
    (call, at) => call.status.state === 'done' || !changes.slice(at + 1).some(({ name }) => name === call.name),
  );
  return [...standing.flatMap((call) => paragraphsOf(turn, call)), ...(problem ? [said(turn, problem)] : [])].join(
    '\n\n',
  );
}

/** A sentence for each of another server's tools that failed the last time that it ran. */
export function undoneIn({ calls, workspace }: Turn): string[] {
  const isLast = (call: ToolPart): boolean =>
    call === calls.findLast(({ server, name }) => server === call.server && name === call.name);
  return calls
    .filter((call) => !workspace?.has(call) && isLast(call))
    .flatMap(({ status, label }) => (status.state === 'failed' ? `${label[0]} did not work.` : []));
}
