/** The text of a new file. */
import { baseName, fold, stems } from '../../../shared/text';
import { unsourcedFigures } from '../../checks/answer';
import { passagesFor, quoted } from '../../workspace/passages';
import { EMPTY_LINES } from '../../requests/looping';
import { filesForClaims, wholeFiles } from '../claims';
import { tellComputed } from '../computed-facts';
import { Dialogue, type Example } from '../../requests/dialogue';
import { sourcesFor } from '../source-files';
import type { Scene } from './action';

const FENCE = /^ {0,3}```/;
/** With more lines than this before its first fence, the reply is the text itself, and the fence a part of it. */
const MAX_PREAMBLE = 2;
/** As in a heading, or in the label of a passage that the model was shown. */
const AROUND_A_NAME = /^[\s#*["]+|(, line \d+)?[\s*\]:"]+$/g;
/** Such as [Date], but no link and no box to tick. */
export const BLANK = /\[\p{L}[^\]\n]{2,}\](?!\()/gu;
/** One may be the place to sign. */
const MIN_BLANKS = 2;
/** More words than this that the message doesn't have are no heading or greeting. */
const MAX_OWN_WORDS = 15;

const USE_FACTS = 'Use the facts above.';
const promptFor = (name: string, how: string): string =>
  `Write only the text of the new file ${name}, in a code block. ${how}`;

/** Without it, a small model mixes all that it has read into the text, pads it, and finds no end. */
const FROM_FILES: Example[] = [
  [
    `An example, from another folder.\n[Read visit 2.txt]\nBoiler check, 9 May 2024\nThe pump leaks. A new one costs 310.\nThe plumber comes back on 23 May at 8:30.\n\n[Read visit.txt]\nBoiler check, 4 May 2023\nThe filter was changed for 45.\n\n[Read lease.txt]\nLandlord: Mr Diaz\nContract 8812\nNo pets\n\nThe user's message: tell the landlord how the boiler check went, with our contract number. boiler note.txt\n\n${promptFor('boiler note.txt', USE_FACTS)}`,
    '```\nDear Mr Diaz,\n\nThe boiler was checked on 9 May 2024. The pump leaks, and a new one costs 310. The plumber comes back on 23 May at 8:30.\n\nOur contract number is 8812.\n\nKind regards\n```',
  ],
];

function unfenced(reply: string): string | undefined {
  const lines = reply.split('\n');
  const start = lines.findIndex((line) => FENCE.test(line));
  // A model writes the whole block a second time.
  const again = /\w/.test(lines[start] ?? '') ? lines.indexOf(lines[start] ?? '', start + 1) : -1;
  const end = lines.findLastIndex((line, at) => FENCE.test(line) && (again < 0 || at < again));
  if (start < 0 || lines.slice(0, start).filter((line) => line.trim()).length > MAX_PREAMBLE) return undefined;
  return lines.slice(start + 1, end > start ? end : undefined).join('\n');
}

/** Without a fence, a model's last words about saving the file would be saved with it. */
function withoutRemark(reply: string, name: string): string {
  const [, text = '', last = ''] = /^([^]*\S)\s*\n\s*\n(.+)\s*$/.exec(reply) ?? [];
  const bare = fold(last).includes(fold(name)) ? text : reply;
  return /^\s*"([^"]*\n[^"]*)"\s*$/.exec(bare)?.[1] ?? bare;
}

/** What stands between a reply's outermost fences, without a first line that only names the file. */
export function contentOf(reply: string, name: string): string {
  const inside = unfenced(reply) ?? withoutRemark(reply, name);
  const [first = '', ...rest] = inside.split('\n');
  const isName = fold(baseName(first.replace(AROUND_A_NAME, ''))) === fold(name) && rest.join('').trim();
  return `${(isName ? rest.join('\n') : inside).replace(/^\s*\n/, '').trimEnd()}\n`;
}

async function draftOf({ turn, plan, files }: Scene, path: string): Promise<string | undefined> {
  const dialogue = Dialogue.informed(turn, plan, files.length > 0 && !turn.isTooWeak ? FROM_FILES : []);
  await tellComputed(turn, dialogue, files);
  const name = baseName(path);
  const how = files.length > 0 ? USE_FACTS : 'If the message gives its words, write just those.';
  const { text, cutOff } = await dialogue.write(
    `${dialogue.request}\n\n${promptFor(name, how)}`,
    turn.info.contextLength / 4,
    !turn.isTooWeak,
  );
  // It had finished, and found no end.
  const whole = cutOff ? text.replace(EMPTY_LINES, '') : text;
  return cutOff && whole === text ? undefined : contentOf(whole, name);
}

/** A text from the message alone that has blanks, figures or many words of its own needed the files after all. */
async function filesLacking(scene: Scene, draft: string): Promise<string[]> {
  const { turn, workspace, plan, files } = scene;
  const figures = unsourcedFigures(turn, draft);
  if (files.length > 0) return filesForClaims(turn, workspace, draft, figures, files);
  const gaps = figures.length + (draft.match(BLANK)?.length ?? 0);
  const said = stems(turn.current.question);
  const isOwn = new Set(stems(draft).filter((stem) => !said.includes(stem))).size > MAX_OWN_WORDS;
  const mayBeMadeUp = isOwn && !turn.soughtSources && (await passagesFor(turn, turn.current.question)).length > 0;
  return plan && (gaps >= MIN_BLANKS || mayBeMadeUp) ? sourcesFor(turn, workspace, plan, true) : [];
}

/** Undefined when it was cut off. */
export async function textFor(scene: Scene, path: string): Promise<string | undefined> {
  const { turn, files } = scene;
  const draft = await draftOf(scene, path);
  const sources = draft ? await wholeFiles(turn, await filesLacking(scene, draft)) : [];
  if (sources.length === 0) return draft;
  scene.dialogue.tell(quoted(sources.toReversed()), { sources });
  return (await draftOf({ ...scene, files: [...files, ...sources.map(({ file }) => file)] }, path)) ?? draft;
}
