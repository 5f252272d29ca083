/** Where the files are too many or too long for one reading, the model says whether the message needs all of them. */
import { isDocument, isTable } from '../../../shared/file-types';
import { lengthOf, startOf } from '../../jobs/reading';
import { MANY_FILES } from '../../tools/job-tools';
import type { Turn } from '../../turn';
import { MAX_SHORTLIST } from '../../workspace/shortlist';
import { parentOf, type Workspace } from '../../workspace/workspace';
import { SMALL_RESULT_CHARS } from '../../context/attachments';
import type { Action } from '../actions/action';
import { calculate } from '../actions/calculate';
import { create, makeFolder } from '../actions/create';
import { fileByContent, groupsIn, tabulate } from '../actions/each-file';
import { move } from '../actions/move';
import { newNamesIn } from '../actions/create-names';
import { wholeDocument, type Task } from '../actions/whole-document';
import { has, type Job } from '../agenda';
import { classify, type Question } from '../classify';
import { ASK, MAX_FILES, type Plan } from '../plan';
import { splitsByContents } from './mistaken-action';

const [EACH, SOME] = ['each of many documents', 'one or two documents'];
const COMES_FROM: Question<string> = {
  key: 'which_is',
  text: `What has to be read for it? Is that ${SOME}, or ${EACH}?`,
  examples: {
    'put who rents, from when and the rent from my contracts in a sheet': ['all the contracts', EACH],
    'whats the rent in the mill lane contract': ['the mill lane contract', SOME],
    'tell the landlord about the leak, with our contract number. leak.txt': [
      'the note on the leak and the contract',
      SOME,
    ],
    'what did all these payslips bring in': ['all the payslips', EACH],
    'save the guest list as guests.csv': ['the guest list', SOME],
    'haz una tabla con el nombre y el teléfono de cada candidato': ['todos los currículums', EACH],
    'is the roofer cheaper than the one last year': ['the two offers', SOME],
  },
};

const [OWN, SAME] = ['something inside each file', 'nothing inside the files'];
const DEPENDS_ON: Question<string> = {
  key: 'which_is',
  text: `What do the new names or folders depend on? Is that ${OWN}, or ${SAME}?`,
  examples: {
    'call each payslip after its employer and month': ['employer and month', OWN],
    'move every pdf from downloads into Papers': ['nothing, all go to Papers', SAME],
    'split the letters up by who sent them': ['the sender', OWN],
    'rename scan3.pdf to lease.pdf': ['nothing, the name is given', SAME],
    'sort my scans into House, Car and Health': ['the topic', OWN],
    'get everything to do with the car together in Car': ['nothing, all go to Car', SAME],
  },
};

const NEEDS: Question<string> = {
  key: 'which_is',
  text: 'What does the user want from the document? Is that one fact, a summary, a full list, or a translation?',
  examples: {
    'when does the lease run out': ['the end of the lease', 'one fact'],
    'gimme the gist of the survey': ['the gist', 'a summary'],
    'go thru the lease and get me all the things im not allowed to do': ['all that is forbidden', 'a full list'],
    'tell the landlord about the leak, with our contract number': ['the contract number', 'one fact'],
    'i need the manual in German': ['the manual in German', 'a translation'],
    'de qué trata el informe? ponlo en resumen.docx': ['lo esencial del informe', 'a summary'],
    'which firms come up anywhere in the minutes': ['every firm', 'a full list'],
    'what does the survey say about the roof': ['the state of the roof', 'one fact'],
  },
};
const TASK_FOR = { 'a summary': 'summarise', 'a full list': 'list', 'a translation': 'translate' } as const;

/** What has to be done with all of a document or a page, if it is long and the message needs all of it. */
export async function taskFor(turn: Turn, plan: Plan, path: string): Promise<Task | undefined> {
  const start = await startOf(turn, path).catch(() => undefined);
  if (!start || lengthOf(start.sources) <= 2 * SMALL_RESULT_CHARS) return undefined;
  return TASK_FOR[(await classify(turn, plan, NEEDS)) as keyof typeof TASK_FOR];
}

function mayBeLong(workspace: Workspace, path: string): boolean {
  const entry = workspace.entry(path);
  return entry?.kind === 'file' && !isTable(path) && (isDocument(path) || entry.size > 2 * SMALL_RESULT_CHARS);
}

/** The message spells a new table, and the plan has taken as many of a folder's documents for it as it may name. */
function needsRowsFrom(turn: Turn, workspace: Workspace, files: string[], groups: string[][]): boolean {
  const { question } = turn.current;
  return (
    groups.some((paths) => paths.filter((path) => files.includes(path)).length >= MAX_FILES) &&
    workspace.namedIn(question).every(({ kind }) => kind !== 'file') &&
    newNamesIn(workspace, question).flat().some(isTable)
  );
}

/** `written` are the plan's files as the model wrote them. */
async function overManyFiles(
  turn: Turn,
  workspace: Workspace,
  plan: Plan,
  agenda: Job[],
  written: string[],
): Promise<Action | undefined> {
  const files = plan.files ?? [];
  const all = [...groupsIn(workspace)];
  const named = all.filter(([key, paths]) => files.some((path) => paths.includes(path) || path === parentOf(key)));
  // A few short texts are read side by side, which is quicker and lets one bear on another.
  const groups = (named.length > 0 || files.some((path) => !isTable(path)) ? named : all).map(([, paths]) => paths);
  if (!groups.some((paths) => paths.length > MAX_SHORTLIST || paths.filter(isDocument).length >= MANY_FILES))
    return undefined;
  if (has(agenda, move))
    return splitsByContents(turn) || (await classify(turn, plan, DEPENDS_ON)) === OWN ? fileByContent : undefined;
  if (has(agenda, create) && needsRowsFrom(turn, workspace, files, groups)) return tabulate;
  const isOpen =
    files.length < written.length ||
    written.length >= MANY_FILES ||
    files.some((path) => workspace.entry(path)?.kind === 'folder');
  const mayNeedAll = has(agenda, create) || (has(agenda, calculate) ? !files.some(isTable) : isOpen);
  return mayNeedAll && (await classify(turn, plan, COMES_FROM)) === EACH ? tabulate : undefined;
}

/** The job that takes the place of the plan's steps, if there is one. */
export async function largeJobFor(
  turn: Turn,
  plan: Plan,
  agenda: Job[],
  written: string[],
): Promise<Action | undefined> {
  const { workspace, current } = turn;
  const isPlain = agenda.every(
    ({ by }) => [create, calculate, move, makeFolder].includes(by as Action) || ('exploratory' in by && by.exploratory),
  );
  if (!workspace?.tool('read') || !isPlain || plan.do.includes(ASK)) return undefined;
  const many = await overManyFiles(turn, workspace, plan, agenda, written);
  if (many || has(agenda, move)) return many;
  const spelt = workspace.namedIn(current.question).map(({ path }) => path);
  for (const path of new Set([...spelt, ...(plan.files ?? []).slice(0, 1), ...workspace.attached.keys()])) {
    const task = mayBeLong(workspace, path) && (await taskFor(turn, plan, path));
    if (task) return wholeDocument(path, task);
  }
  return undefined;
}
