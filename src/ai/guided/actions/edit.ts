import { isEditableDocument } from '../../../shared/file-types';
import { msg } from '../../../shared/i18n';
import type { JsonObject } from '../../../shared/json';
import { listOf, objectOf, spaced } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { perWish, severalFit, UNFILLED, type Action, type Call, type Problem, type Scene } from './action';
import { editDocument } from './edit-document';
import { doubtAbout, faultIn, hasStrayAmount, leftOut, placeOfFigures, swappedDate } from './edit-checks';
import {
  byEntries,
  changeOf,
  editable,
  END,
  namedBy,
  narrowed,
  rowAddedAgain,
  schemaOf,
  type Editable,
} from './edit-form';
import { assign, twinsAmong } from './edit-targets';
import { withoutIdleWishes } from './edit-non-changes';
import { correctionsIn, onlyRecases } from './edit-line-by-line';
import { altersLines, applyChanges, editBetween, isIdle, onlyTrades, touchedBy, type LineChange } from './edit-lines';
import { keptInOrder, onlyRenumbers, renumbered } from './edit-repairs';
import { rivalsOf, wordingOf } from './namesakes';
import { inMeantColumn } from './edit-column';
import { Rows } from './edit-rows';

const MAX_FILES = 4;
const MAX_WISHES = 8;
const MAX_WISH_CHARS = 160;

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
    "guests.csv:\nguest,seats,coming\nLena Ott,2,yes\nOmar Diaz,1,maybe\nPia Wu,3,yes\n\nThe user's message: lena cant make it and omar said yes. the bergs are coming, a couple. update it, leave the others",
    {
      'Remove Lena': [{ delete: 'Lena Ott,2,yes' }],
      'Mark Omar as coming': [{ change: 'Omar Diaz,1,maybe', to: 'Omar Diaz,1,yes' }],
      'Add the Bergs': [{ add: 'The Bergs,2,yes', below: END }],
      'Leave the others alone': [],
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

const ADDING: Example[] = [
  ...example(
    "expenses.csv:\nday,what,kind,paid\n2024-03-02,Roof tiles,house,120\n2024-04-11,Tyres,car,300\n\nThe user's message: paid the plumber 80 quid on 4 may, stick it in my expenses",
    { 'Add the plumber': [{ add: '2024-05-04,Plumber,house,80', below: END }] },
  ),
  ...example(
    "fence.md:\n# Fence\n- Buy wood\n- Paint the boards\n- Nail them on\n\nThe user's message: stick sanding in there, just ahead of the painting",
    { 'Add sanding': [{ add: '- Sand the boards', before: '- Paint the boards' }] },
  ),
];

/**
 * The plan was written before the file was seen, and a sentence of it may hold two changes. So the model lists them
 * anew, on a clean page. With more than the plan has, and more than there are entries for, it is making some up, and the plan stands.
 */
async function split({ turn, plan }: Scene, file: Editable, planned: string[]): Promise<[Dialogue, string[]]> {
  const examples = file.onlyAdds ? ADDING : EXAMPLES;
  const dialogue = Dialogue.apart(turn, plan, examples);
  const concerned = file.concerned?.entries.length;
  const prompt = `Now the user's own file.\n${file.path}:\n${[...file.lines.keys()].join('\n')}\n\n${dialogue.request}\n${SPLIT}`;
  const changes = { ...listOf({ type: 'string', maxLength: MAX_WISH_CHARS }, concerned ?? MAX_WISHES), minItems: 1 };
  // It would split a new row into its cells.
  const values = file.onlyAdds ? undefined : await dialogue.ask(prompt, objectOf({ changes }));
  const listed = values?.changes as string[] | undefined;
  if (listed && listed.length <= Math.max(planned.length, concerned ?? 2)) return [dialogue, listed];
  const again = Dialogue.apart(turn, plan, examples);
  again.suppose(prompt, { changes: planned });
  return [again, planned];
}

/** What a form asks for, as code has mended it. */
function changesIn(scene: Scene, file: Editable, wishes: string[], form: JsonObject): LineChange[] {
  const { path, text } = file;
  const message = wordingOf(scene);
  const byWish = (Object.values(form) as Record<string, string>[][]).map((written, at): [string, LineChange[]] => [
    wishes[at] ?? '',
    // "Leave the rest" is written as lines that change into themselves, which would undo the other changes.
    written.map((one) => changeOf(file, one)).filter((change) => !isIdle(text, change)),
  ]);
  const wanted = withoutIdleWishes(file, byWish, message);
  const shifts = wanted.some(({ kind }) => kind !== 'change' && kind !== 'replace');
  const changes = wanted.filter((change) => !shifts || !onlyRenumbers(text, change));
  const rows = Rows.of(path, text);
  return keptInOrder(text, rows?.numbering(rows.updating(changes), message) ?? changes, message);
}

/** The file's new text. A faulty form goes back once, and is never carried out. */
async function edited(scene: Scene, file: Editable, planned: string[]): Promise<string | Problem> {
  const { turn } = scene;
  const [dialogue, wishes] = await split(scene, file, planned);
  let prompt = WRITE;
  for (;;) {
    const values = await dialogue.ask(
      prompt,
      perWish(wishes, (wish) => schemaOf(turn.isTooWeak ? namedBy(file, wish) : file)),
    );
    if (!values) return UNFILLED;
    const real = changesIn(scene, file, wishes, values);
    // A swap or a removal reads like a new order. With all lines in view, the model goes on to the others.
    if (file.reorders && !onlyTrades(file.text, real) && real.some((change) => altersLines(file.text, change)))
      return edited(scene, await byEntries(scene, file), planned);
    const isOverlooked = file.isThorough && onlyRecases(file.text, real) && turn.mayRetry(`lines ${file.path}`);
    const corrections = isOverlooked ? await correctionsIn(scene, file) : [];
    const changes = corrections.length > 0 ? corrections : await inMeantColumn(scene, file, real);
    const after = renumbered(file.text, applyChanges(file.text, changes));
    const existing = !file.onlyChanges && rowAddedAgain(file, changes);
    if (existing) return edited(scene, existing, planned);
    const twins = await twinsAmong(scene, file, touchedBy(changes));
    if (twins.length > 0) return severalFit('lines', twins);
    const fault = faultIn(file.path, file.text, after, changes);
    const held = placeOfFigures(file.path, file.text, after, changes);
    const missing = leftOut(turn.current.question, planned, held);
    const doubt = doubtAbout(file.path, file.text, changes) ?? swappedDate(turn.current.question, file.text, after);
    const objection = fault ?? doubt ?? missing;
    if (!objection) return after;
    if (turn.mayRetry(`edit ${file.path}`))
      prompt = `${dialogue.request}\n${objection}\nWrite the changes again, corrected.`;
    else if (missing && hasStrayAmount(turn.current.question, file.path, file.text, changes)) return UNFILLED;
    else if (!fault) return after;
    else if (after === file.text) return { problem: msg('engine.nothingToChange', { path: file.path }), isIdle: true };
    else return UNFILLED;
  }
}

export const edit: Action = {
  name: 'edit',
  about: 'change a value or a setting, or add, remove or reorder lines, in an existing file',
  changes: true,
  needsFiles: true,
  tool: (workspace) => workspace.tool('edit'),
  async prepare(scene, tool) {
    const [best = '', inside] = [scene.files[0], scene.workspace.tool('edit-document')];
    if (inside && isEditableDocument(best)) return editDocument(scene, inside, best);
    const found = await Promise.all(scene.files.slice(0, MAX_FILES).map((path) => editable(scene, path)));
    const files = found.filter((file) => file !== undefined);
    if (files.length === 0) return { problem: msg('engine.nothingToEdit') };
    const calls: Call[] = [];
    let problem = UNFILLED;
    const assigned = await assign(scene, files);
    const rivals = assigned.length === 1 ? assigned.flatMap(([file]) => rivalsOf(scene, file, files)) : [];
    if (rivals.length > 0) return severalFit('files', rivals);
    for (const [file, wishes] of assigned) {
      const after = await edited(scene, await narrowed(scene, file), wishes);
      if (typeof after === 'string')
        calls.push({ tool, values: { path: file.path, edits: [editBetween(file.text, after)] } });
      else problem = after;
    }
    return calls.length > 0 ? calls : problem;
  },
};
