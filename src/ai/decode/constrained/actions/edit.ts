import { isBinaryName } from '../../../../shared/changes';
import { excerpt } from '../../../../shared/excerpt';
import type { JsonObject } from '../../../../shared/json';
import type { JsonSchema } from '../../../../shared/schema';
import { SMALL_RESULT_CHARS } from '../../../context/attachments';
import { textAt } from '../../../workspace/look';
import { listOf, objectOf, spaced, TEXT } from '../../structured';
import { Dialogue, type Example } from '../dialogue';
import { perWish, UNFILLED, type Action, type Call, type Problem, type Scene } from './action';
import { applyChanges, doubtAbout, editBetween, faultIn, leftOut, listAround, type LineChange } from './lines';
import { Rows } from './rows';

const MAX_FILES = 4;
const MAX_CHANGES = 20;
const MAX_WISHES = 8;
const MAX_WISH_CHARS = 160;
const [TOP, END] = ['(top)', '(end)'];

const SPLIT = 'List each single change to it that is asked for.';
const WRITE = 'Now make them.';

function example(shown: string, changes: Record<string, JsonObject[]>): Example[] {
  const numbered = Object.entries(changes).map(([wish, value], at) => [`${at + 1}. ${wish}`, value]);
  return [
    [`${shown}\n${SPLIT}`, { changes: Object.keys(changes) }],
    [WRITE, spaced(Object.fromEntries(numbered) as JsonObject)],
  ];
}

const EXAMPLES: Example[] = [
  ...example(
    "guests.csv:\nguest,seats,coming\nLena Ott,2,yes\nOmar Diaz,1,maybe\nPia Wu,3,yes\n\nThe user's message: lena cant make it and omar said yes. the bergs are coming, a couple. update it",
    {
      'Remove Lena': [{ delete: 'Lena Ott,2,yes' }],
      'Mark Omar as coming': [{ change: 'Omar Diaz,1,maybe', to: 'Omar Diaz,1,yes' }],
      'Add the Bergs': [{ add: 'The Bergs,2,yes', below: END }],
    },
  ),
  ...example(
    "jobs.md:\n# Jobs\n- [ ] Service the boiler\n- [ ] Paint the fense\n- [ ] Wash the car\n- [ ] Collect parsel\n\nThe user's message: der Heizungsmann war da. das Auto ganz nach oben, und bitte ohne Tippfehler",
    {
      'Mark the boiler as done': [{ change: '- [ ] Service the boiler', to: '- [x] Service the boiler' }],
      'Move the car to the top': [{ move_to_top: '- [ ] Wash the car' }],
      'Correct the typos': [
        { replace: 'fense', with: 'fence' },
        { replace: 'parsel', with: 'parcel' },
      ],
    },
  ),
];

interface Editable {
  path: string;
  text: string;
  /** How the model names each line that it may touch. */
  lines: Map<string, number>;
  numbered: boolean;
}

async function editable({ turn, wishes }: Scene, path: string): Promise<Editable | undefined> {
  const text = isBinaryName(path) ? undefined : await textAt(turn, path);
  if (text === undefined) return undefined;
  const query = `${turn.current.question} ${wishes.join(' ')}`;
  const seen = new Set(excerpt(text, SMALL_RESULT_CHARS, { query }).split('\n'));
  const isWhole = text.length <= SMALL_RESULT_CHARS;
  const all = text
    .split('\n')
    .flatMap((line, at) => (line.trim() && (isWhole || seen.has(line)) ? [[line.trim(), at] as const] : []));
  const shown = all.slice(0, SMALL_RESULT_CHARS / 10);
  // Lines that are alike can be told apart only by their numbers.
  const numbered = new Map(shown).size < shown.length;
  return {
    path,
    text,
    numbered,
    lines: new Map(shown.map(([line, at]) => [numbered ? `${at + 1}: ${line}` : line, at])),
  };
}

function schemaOf({ lines }: Editable): JsonSchema {
  const line = { enum: [...lines.keys()] };
  const add = objectOf({ add: TEXT, below: { enum: [...lines.keys(), TOP, END] } });
  const others = [
    objectOf({ change: line, to: TEXT }),
    objectOf({ replace: { type: 'string', minLength: 1 }, with: TEXT }),
    objectOf({ delete: line }),
    objectOf({ move_to_top: line }),
    objectOf({ move_to_end: line }),
    objectOf({ order: listOf(line, lines.size) }),
    objectOf({ move: line, over: line }),
  ];
  return listOf({ anyOf: [add, ...(lines.size > 0 ? others : [])] }, MAX_CHANGES);
}

function changeOf({ path, lines, text, numbered }: Editable, written: Record<string, string>): LineChange {
  const at = (name = ''): number => lines.get(name) ?? -1;
  const bare = (line = ''): string => (numbered ? line.replace(/^\d+: /, '') : line);
  if ('delete' in written || written.to === '') return { kind: 'delete', line: at(written.delete ?? written.change) };
  if ('change' in written) return { kind: 'change', line: at(written.change), text: bare(written.to) };
  if ('move_to_top' in written || 'move_to_end' in written) {
    const line = at(written.move_to_top ?? written.move_to_end);
    const others = listAround(path, text, line).filter((other) => other !== line);
    return { kind: 'order', lines: 'move_to_top' in written ? [line, ...others] : [...others, line] };
  }
  if ('order' in written) return { kind: 'order', lines: [written.order].flat().map((name) => at(name)) };
  if ('replace' in written) return { kind: 'replace', word: written.replace ?? '', by: written.with ?? '' };
  if ('move' in written) return { kind: 'move', line: at(written.move), above: at(written.over) };
  const last = text.split('\n').findLastIndex((line) => line.trim());
  const below = Rows.of(path, text)?.placeFor(bare(written.add)) ?? (written.below === END ? last : at(written.below));
  return { kind: 'add', below, text: bare(written.add) };
}

/** Which wishes are for which file. */
async function assign({ dialogue, wishes }: Scene, files: Editable[]): Promise<[Editable, string[]][]> {
  if (files.length === 1) return files.map((file) => [file, wishes]);
  const values = await dialogue.ask(
    `${dialogue.request}\nFor each step of your plan, which file has to change? Reply as {"1. the step": "the file"}.`,
    perWish(wishes, { enum: files.map(({ path }) => path) }),
  );
  const picked = Object.values(values ?? {});
  return [...new Set(picked)].flatMap((path): [Editable, string[]][] =>
    files.filter((file) => file.path === path).map((file) => [file, wishes.filter((_, at) => picked[at] === path)]),
  );
}

/**
 * The plan was written before the file was seen, and a sentence of it may hold two changes. So the model lists them
 * anew, on a clean page. With more than two, and more than the plan has, it is making some up, and the plan stands.
 */
async function split({ turn, plan }: Scene, file: Editable, planned: string[]): Promise<[Dialogue, string[]]> {
  const [dialogue, again] = [Dialogue.apart(turn, plan, EXAMPLES), Dialogue.apart(turn, plan, EXAMPLES)];
  const prompt = `Now the user's own file.\n${file.path}:\n${[...file.lines.keys()].join('\n')}\n\n${dialogue.request}\n${SPLIT}`;
  const values = await dialogue.ask(
    prompt,
    objectOf({ changes: { ...listOf({ type: 'string', maxLength: MAX_WISH_CHARS }, MAX_WISHES), minItems: 1 } }),
  );
  const listed = values?.changes as string[] | undefined;
  if (listed && listed.length <= Math.max(planned.length, 2)) return [dialogue, listed];
  again.suppose(prompt, { changes: planned });
  return [again, planned];
}

/** The file's new text. A faulty form goes back once, and is never carried out. */
async function edited(scene: Scene, file: Editable, planned: string[]): Promise<string | Problem> {
  const { turn } = scene;
  const [dialogue, wishes] = await split(scene, file, planned);
  let prompt = WRITE;
  for (;;) {
    const values = await dialogue.ask(prompt, perWish(wishes, schemaOf(file)));
    if (!values) return UNFILLED;
    const written = Object.values(values).flat() as Record<string, string>[];
    const changes = written.map((one) => changeOf(file, one));
    const after = applyChanges(file.text, changes);
    const fault = faultIn(file.path, file.text, after, changes);
    const objection = fault ?? doubtAbout(file.path, file.text, changes) ?? leftOut(planned, file.text, after);
    if (!objection) return after;
    if (turn.mayRetry(`edit ${file.path}`))
      prompt = `${dialogue.request}\n${objection}\nWrite the changes again, corrected.`;
    else if (!fault) return after;
    else return after === file.text ? { problem: `I found nothing to change in ${file.path}.` } : UNFILLED;
  }
}

export const edit: Action = {
  name: 'edit',
  about: 'change a value or a setting, or add, remove or reorder lines, in an existing file',
  changes: true,
  needsFiles: true,
  tool: (workspace) => workspace.tool('edit'),
  async prepare(scene, tool) {
    const found = await Promise.all(scene.files.slice(0, MAX_FILES).map((path) => editable(scene, path)));
    const files = found.filter((file) => file !== undefined);
    if (files.length === 0) return { problem: 'I found no such file of plain text, and can edit no other kind.' };
    const calls: Call[] = [];
    let problem = UNFILLED;
    for (const [file, wishes] of await assign(scene, files)) {
      const after = await edited(scene, file, wishes);
      if (typeof after === 'string')
        calls.push({ tool, values: { path: file.path, edits: [editBetween(file.text, after)] } });
      else problem = after;
    }
    return calls.length > 0 ? calls : problem;
  },
};
