/** The form for a job over many files. */
import { extensionOf, isTable } from '../../../../shared/file-types';
import type { JsonObject } from '../../../../shared/json';
import { baseName, clip, filledLines } from '../../../../shared/text';
import { CATEGORY } from '../../../jobs/each-file';
import { blanksIn } from '../../../jobs/moves';
import { mayHoldText } from '../../../jobs/select';
import { FOR_EACH_FILE, MANY_FILES, MAX_FIELDS } from '../../../jobs/tools';
import { openingsOf } from '../../../workspace/look';
import { parentOf, type Workspace } from '../../../workspace/workspace';
import { listOf, objectOf } from '../../structured';
import { Dialogue, type Example } from '../dialogue';
import { joinPath, UNFILLED, type Action, type Scene } from './action';
import { newFilePath } from './create';
import { folderGivenFor } from './paths';

const MAX_GROUPS = 12;
const OPENING_CHARS = 70;
const SAMPLES = 3;
const NAME = { type: 'string', maxLength: 40 };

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

const PLACES =
  'What is each of the files? Give the pattern of their new paths, with details from each file in braces. For folders by topic, list the topics, and write {Category}.';
const MOVE_EXAMPLES = [
  example('call each payslip after its employer and month', PLACES, {
    each_is: 'a payslip',
    listed_topics: [],
    pattern: '{Employer} {Month}',
  }),
  example('split the letters up by who sent them, under Post', PLACES, {
    each_is: 'a letter',
    listed_topics: [],
    pattern: 'Post/{Sender}/',
  }),
  example('sort my scans into House, Car and Health', PLACES, {
    each_is: 'a document',
    listed_topics: ['House', 'Car', 'Health'],
    pattern: '{Category}/',
  }),
  example('rename the contracts like 2024-05-01 - Ott.pdf', PLACES, {
    each_is: 'a contract',
    listed_topics: [],
    pattern: '{Date} - {Surname}',
  }),
];

export const tabulate: Action = {
  name: 'tabulate',
  about: 'take the same details from each of many files',
  readsItself: true,
  tool: () => FOR_EACH_FILE,
  async prepare(scene, tool) {
    const { turn, plan, workspace } = scene;
    const files = await filesFor(scene);
    const dialogue = Dialogue.apart(turn, plan, TABLE_EXAMPLES);
    const values =
      files &&
      (await dialogue.ask(
        `${dialogue.request}\n${COLUMNS}`,
        objectOf({ each_is: NAME, fields: { ...listOf(NAME, MAX_FIELDS), minItems: 1 } }),
      ));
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
    const files = await filesFor(scene);
    const dialogue = Dialogue.apart(scene.turn, scene.plan, MOVE_EXAMPLES);
    const form = objectOf({
      each_is: NAME,
      listed_topics: listOf(NAME, MAX_FIELDS),
      pattern: { type: 'string', maxLength: 100 },
    });
    const values = files && (await dialogue.ask(`${dialogue.request}\n${PLACES}`, form));
    const [pattern, topics] = [String(values?.pattern), (values?.listed_topics ?? []) as string[]];
    const byTopic = topics.length > 1 && blanksIn(pattern).includes(CATEGORY);
    if (!values || blanksIn(pattern).length === 0) return UNFILLED;
    return [
      { tool, values: { files, only: values.each_is, ...(byTopic && { categories: topics }), move_to: pattern } },
    ];
  },
};
