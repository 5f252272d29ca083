/** What was changed, in the app's words. A small model that retells a change gets it wrong. */
import type { ToolPart } from '../../shared/chat';
import { clip } from '../../shared/text';
import { escapeLine } from '../shortcuts/markdown';
import type { Turn } from '../turn';

const MAX_SHOWN_CHARS = 1500;

function fenced(text: string, language = ''): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${clip(text.trimEnd(), MAX_SHOWN_CHARS)}\n${fence}`;
}

function paragraphsOf(turn: Turn, call: ToolPart): string[] {
  const say = (sentence: string): string => escapeLine(turn.ports.translate?.(sentence) ?? sentence);
  const { status, label } = call;
  if (status.state === 'denied') return [say(`${label[0]} was denied, so I stopped there.`)];
  if (status.state === 'failed' || status.state === 'invalid')
    return [say(`${label[0]} did not work.`), say(('result' in status ? status.result : status.fault).split('\n')[0] ?? '')];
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
export function reportOf(turn: Turn): string {
  const changes = turn.calls.filter((call) => call.changes && turn.workspace?.has(call));
  const standing = changes.filter(
    (call, at) => call.status.state === 'done' || !changes.slice(at + 1).some(({ name }) => name === call.name),
  );
  return standing.flatMap((call) => paragraphsOf(turn, call)).join('\n\n');
}
