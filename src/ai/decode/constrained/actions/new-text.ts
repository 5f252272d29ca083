/** The text of a new file. */
import { baseName, fold } from '../../../../shared/text';
import { tellComputed } from '../computed';
import { Dialogue } from '../dialogue';
import type { Scene } from './action';

const FENCE = /^ {0,3}```/;
/** With more lines than this before its first fence, the reply is the text itself, and the fence a part of it. */
const MAX_PREAMBLE = 2;

function unfenced(reply: string): string {
  const lines = reply.split('\n');
  const start = lines.findIndex((line) => FENCE.test(line));
  // A model writes the whole block a second time.
  const again = /\w/.test(lines[start] ?? '') ? lines.indexOf(lines[start] ?? '', start + 1) : -1;
  const end = lines.findLastIndex((line, at) => FENCE.test(line) && (again < 0 || at < again));
  if (start < 0 || lines.slice(0, start).filter((line) => line.trim()).length > MAX_PREAMBLE) return reply;
  return lines.slice(start + 1, end > start ? end : undefined).join('\n');
}

/** What stands between a reply's outermost fences, without a first line that only names the file. */
export function contentOf(reply: string, name: string): string {
  const inside = unfenced(reply);
  const [first = '', ...rest] = inside.split('\n');
  const isName = fold(baseName(first.replace(/^[\s#*[]+|[\s*\]:]+$/g, ''))) === fold(name) && rest.join('').trim();
  return `${(isName ? rest.join('\n') : inside).replace(/^\s*\n/, '').trimEnd()}\n`;
}

/** Undefined when it was cut off. */
export async function textFor({ turn, plan, files }: Scene, path: string): Promise<string | undefined> {
  const dialogue = Dialogue.informed(turn, plan);
  await tellComputed(turn, dialogue, files);
  const name = baseName(path);
  const how = files.length > 0 ? 'Use the facts above.' : 'If the message gives its words, write just those.';
  const { text, cutOff } = await dialogue.write(
    `${dialogue.request}\n\nWrite only the text of the new file ${name}, in a code block. ${how}`,
    turn.info.contextLength / 4,
  );
  return cutOff ? undefined : contentOf(text, name);
}
