/** The form for a job over many files. */
import { extensionOf, isTable } from '../../../shared/file-types';
import type { JsonObject } from '../../../shared/json';
import type { JsonSchema } from '../../../shared/schema';
import { baseName, clip, filledLines, fold } from '../../../shared/text';
import { CATEGORY } from '../../jobs/each-file';
import { mayHoldText } from '../../jobs/select';
import { FOR_EACH_FILE, MANY_FILES, MAX_FIELDS } from '../../tools/job-tools';
import { openingsOf } from '../../workspace/quiet-calls';
import { parentOf, type Workspace } from '../../workspace/workspace';
import { listOf, objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { joinPath, UNFILLED, type Action, type Scene } from './action';
import { newFilePath } from './create';
import { move, rename, sort } from './move';
import { folderAt, folderGivenFor } from './paths';

const MAX_GROUPS = 12;
const OPENING_CHARS = 70;
const SAMPLES = 3;
const NAME = { type: 'string', maxLength: 40 };
const FIELDS = { ...listOf(NAME, MAX_FIELDS), minItems: 1 };

/** The folders that hold several documents, each with them. Attachments are a folder of their own. */
export function groupsIn(workspace: Workspace): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { path } of workspace.files.filter(({ path }) => mayHoldText(path) && !isTable(path))) {
    const key = workspace.attached.has(path) ? '(attached)' : joinPath(parentOf(path), '*');
    groups.set(key, [...(groups.get(key) ?? []), path]);
  }
  return new Map([...groups].filter(([, paths]) => paths.length >= MANY_FILES));
}

/** The files that the job goes through: a folder's, of the types that the model picks from a glimpse of each. */
async function filesFor({ turn, workspace, plan, planned }: Scene): Promise<string[] | undefined> {
  const spelt = workspace
    .namedIn(turn.current.question)
    .map(({ path }) => path)
    .filter((path) => !isTable(path));
  if (spelt.length >= MANY_FILES) return spelt;
  const all = [...groupsIn(workspace)];
  const isPlanned = ([key, paths]: (typeof all)[0]): boolean =>
    planned.some((path) => paths.includes(path) || path === parentOf(key));
  const groups = all.sort((a, b) => Number(isPlanned(b)) - Number(isPlanned(a))).slice(0, MAX_GROUPS);
  const [key, paths] = groups.length > 1 ? await choose(groups) : (groups[0] ?? []);
  return paths && (workspace.attached.has(paths[0] ?? '') ? paths : [key ?? '']);

  async function choose(among: typeof all): Promise<Partial<(typeof all)[0]>> {
    const lines: string[] = [];
    for (const [folder, own] of among) {
      const samples = own.slice(0, SAMPLES);
      const openings = await openingsOf(turn, samples);
      const shown = samples.map(
        (path, at) => `${baseName(path)} (${clip(filledLines(openings[at] ?? '').join(' / '), OPENING_CHARS)})`,
      );
      lines.push(`${folder}: ${own.length} files, such as ${shown.join(', ')}`);
    }
    const dialogue = Dialogue.apart(turn, plan);
    const values = await dialogue.ask(
      `${lines.join('\n')}\n\n${dialogue.request}\nWhere are the files that it is about? Reply as {"files": "…"}.`,
      objectOf({ files: { enum: among.map(([folder]) => folder) } }),
    );
    return among.find(([folder]) => folder === values?.files) ?? [];
  }
}

const COLUMNS = 'What is each of the files? Which details are to be copied from each?';
const example = (message: string, prompt: string, reply: JsonObject): Example => [
  `The user's message: ${message}\n${prompt}`,
  reply,
];
const TABLE_EXAMPLES = [
  example('need a list of my tenancy contracts w/ who rents, from when and the rent. rents.xlsx', COLUMNS, {
    each_is: 'a tenancy contract',
    fields: ['Tenant', 'Start date', 'Rent'],
  }),
  example('what did all these payslips bring in after tax', COLUMNS, { each_is: 'a payslip', fields: ['Net pay'] }),
];

const NAMES = 'What is each of the files? Of which details from each is its new name made, in their order?';
const NAME_EXAMPLES = [
  example('call each payslip after its employer and month', NAMES, {
    each_is: 'a payslip',
    fields: ['Employer', 'Month'],
    joined_by: ' ',
  }),
  example('rename the contracts like 2024-05-01_Ott.pdf', NAMES, {
    each_is: 'a contract',
    fields: ['Date', 'Surname'],
    joined_by: '_',
  }),
];

const FOLDERS =
  'What is each of the files? Which folders does the message list? By which detail are the files split up?';
const FOLDER_EXAMPLES = [
  example('split the letters up by who sent them, under Post', FOLDERS, {
    each_is: 'a letter',
    listed_folders: [],
    split_by: 'Sender',
    under: 'Post',
  }),
  example('sort my scans into House, Car and Health', FOLDERS, {
    each_is: 'a document',
    listed_folders: ['House', 'Car', 'Health'],
    split_by: 'Topic',
    under: '',
  }),
];

const blank = (field: unknown): string => `{${String(field).replace(/[{}/]/g, ' ').trim()}}`;

function formFor(
  { turn, plan }: Scene,
  examples: Example[],
  prompt: string,
  fields: Record<string, JsonSchema>,
): Promise<JsonObject | undefined> {
  const dialogue = Dialogue.apart(turn, plan, examples);
  return dialogue.ask(`${dialogue.request}\n${prompt}`, objectOf({ each_is: NAME, ...fields }));
}

export const tabulate: Action = {
  name: 'tabulate',
  about: 'take the same details from each of many files',
  readsItself: true,
  tool: () => FOR_EACH_FILE,
  async prepare(scene, tool) {
    const { plan, workspace } = scene;
    const files = await filesFor(scene);
    const values = files && (await formFor(scene, TABLE_EXAMPLES, COLUMNS, { fields: FIELDS }));
    if (!values) return UNFILLED;
    const path = plan?.changes_something && workspace.tool('write-document') ? await newFilePath(scene) : undefined;
    // The folder that a message names is where the files are, unless it stands before the new name.
    const isAmongThem =
      !!path && files.includes(`${parentOf(path)}/*`) && folderGivenFor(scene, baseName(path)) === undefined;
    const placed = isAmongThem ? joinPath(parentOf(parentOf(path)), baseName(path)) : path;
    const saveAs = placed && (extensionOf(placed) ? placed : `${placed}.xlsx`);
    return [
      { tool, values: { files, fields: values.fields, only: values.each_is, ...(saveAs && { save_as: saveAs }) } },
    ];
  },
};

export const fileByContent: Action = {
  name: 'file by content',
  about: 'move or rename many files by what each says',
  changes: true,
  readsItself: true,
  tool: () => FOR_EACH_FILE,
  async prepare(scene, tool) {
    const { turn, plan } = scene;
    const files = await filesFor(scene);
    const [renames, sorts] = [
      plan?.do.includes(rename.name),
      plan?.do.some((step) => step === move.name || step === sort.name),
    ];
    if (!files) return UNFILLED;
    const name =
      renames &&
      (await formFor(scene, NAME_EXAMPLES, NAMES, { fields: FIELDS, joined_by: { enum: [' ', ' - ', '_', '-'] } }));
    const place =
      (sorts || !renames) &&
      (await formFor(scene, FOLDER_EXAMPLES, FOLDERS, {
        listed_folders: listOf(NAME, MAX_FIELDS),
        split_by: NAME,
        under: NAME,
      }));
    if (name === undefined && renames) return UNFILLED;
    if (place === undefined) return UNFILLED;
    const isSaid = (text: unknown): boolean => !!text && fold(turn.current.question).includes(fold(String(text)));
    const listed = place ? (place.listed_folders as string[]).filter(isSaid) : [];
    const categories = listed.length > 1 ? listed : undefined;
    const top =
      place && isSaid(place.under) ? folderAt(scene.workspace, String(place.under)) : parentOf(files[0] ?? '');
    const folder = place ? `${joinPath(top, blank(categories ? CATEGORY : place.split_by))}/` : '';
    const pattern = folder + (name ? (name.fields as string[]).map(blank).join(String(name.joined_by)) : '');
    return [
      {
        tool,
        values: { files, only: (name || place || {}).each_is, ...(categories && { categories }), move_to: pattern },
      },
    ];
  },
};
