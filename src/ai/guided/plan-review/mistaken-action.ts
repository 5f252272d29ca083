/** To a plan, filing a bill under a name reads like creating a file, and gathering some files like grouping all. */
import type { Turn } from '../../turn';
import type { Action } from '../actions/action';
import { copy, create, makeFolder } from '../actions/create';
import { edit } from '../actions/edit';
import { move, rename, sort } from '../actions/move';
import { newNamesIn } from '../actions/create-names';
import { classify, isCalled, type Question, type WordQuestion } from '../classify';
import { withStep, type Plan } from '../plan';
import { asksForNames } from '../actions/move-renaming';

const [WRITE, MOVE] = ['write', 'move'];
const NEEDS: WordQuestion = {
  promptFor: (task) => `Task: ${task}\nWhich tool does it: write or move?`,
  examples: {
    'Write a letter to the landlord about the leak, and save it in House.': WRITE,
    'Put the gas bills into a new folder called Bills.': MOVE,
    "Find the roofer's number in offer.txt and save it to roofer.txt.": WRITE,
    'File the lease under House as lease 2024.pdf. Delete the old CV.': MOVE,
    'Save the jobs sorted by date as jobs2.md.': WRITE,
    'Make a copy of the lease called lease2.txt.': WRITE,
  },
};

const [NEW_TEXT, MOVED, DUPLICATE] = ['new text', 'moved file', 'duplicate'];
const BECOMES: Question<string> = {
  key: 'which_is',
  text: 'What is to be saved under the new name or in the new place? Is that a new text, a moved file, or a duplicate?',
  examples: {
    'put the gas bills in a new Bills folder, named like june gas.txt': ['the gas bills', MOVED],
    'put the roofers number in a file of its own, roofer.txt': ["a note with the roofer's number", NEW_TEXT],
    'keep a spare of the lease as lease2.txt': ['the lease', DUPLICATE],
    'save my jobs sorted by date as jobs2.md': ['the jobs in a new order', NEW_TEXT],
    'chuck the old cv and call the new one cv final.docx': ['the new cv', MOVED],
    'save the guest list as a web page, guests.html': ['the guest list in another format', NEW_TEXT],
  },
};

const [BY_KIND, BY_CONTENTS, TOGETHER] = ['by file type or date', 'by something else', 'to one place'];
const GOES: Question<string> = {
  key: 'goes',
  text: 'By what are the files to be split up? Is that by file type or date, by something else, or do they all go to one place?',
  examples: {
    'tidy up my desktop': ['file type', BY_KIND],
    'get everything to do with the car together in Car': ['nothing, all go to Car', TOGETHER],
    'sort the pics into a folder for each year': ['year', BY_KIND],
    'file the bills under the firm theyre from, a folder each': ['firm', BY_CONTENTS],
    'sammel die Tickets im Ordner Reisen': ['nothing, all go to Reisen', TOGETHER],
    'Temp is a mess, can you organise it': ['file type', BY_KIND],
    'stick all the mp3s in Music': ['nothing, all go to Music', TOGETHER],
    'split the school stuff up by child': ['child', BY_CONTENTS],
  },
};

/** Whether the model has said so of a plan to group files. */
export const splitsByContents = ({ labels }: Turn): boolean => [...labels.values()].includes(BY_CONTENTS);

const [NOTHING, FILES] = ['nothing yet', 'files that exist'];
const FILLED_WITH: Question<string> = {
  key: 'filled_with',
  text: `What is to go into the new folder now? Is that ${NOTHING}, or ${FILES}?`,
  examples: {
    'make a folder called Taxes': ['nothing', NOTHING],
    'give the gas bills a folder of their own, Bills': ['the gas bills', FILES],
    'i need a Trips folder in House for when the tickets come': ['nothing, the tickets come later', NOTHING],
    'crea una carpeta Fotos con las dos imágenes': ['las dos imágenes', FILES],
  },
};

/** It takes two opinions to overrule the plan. After an attachment or an earlier reply, "save that" is about no file. */
async function insteadOfCreating(turn: Turn, plan: Plan): Promise<Action | undefined> {
  const { exchanges, current } = turn;
  // Beside an edit, what is new is mostly an entry.
  const hasOther = [move, rename, edit].some(({ name }) => plan.do.includes(name));
  if (hasOther || exchanges.length > 1 || current.attachments.length > 0) return undefined;
  if (!(await isCalled(turn, plan.about, NEEDS, MOVE))) return undefined;
  return { [MOVED]: move, [DUPLICATE]: copy }[(await classify(turn, plan, BECOMES)) ?? ''];
}

/** A new value in a file is planned as a renaming. */
async function renamesInVain(turn: Turn, plan: Plan): Promise<boolean> {
  const { workspace, current } = turn;
  if (!workspace || !plan.do.includes(rename.name)) return false;
  return newNamesIn(workspace, current.question).length === 0 && !(await asksForNames(turn, plan));
}

const CHANGES: WordQuestion = {
  promptFor: (task) => `Task: ${task}\nWhich tool does it: edit or rename?`,
  examples: {
    "Update Omar's address in both guest lists.": edit.name,
    'Give the scans names that show their month.': rename.name,
    'Rename the column Cost to Price in the two tables.': edit.name,
    'Change the titles of the gas bills so that each file is called after its date.': rename.name,
  },
};

/** New names for several files are planned as an edit, which would write the names into them. */
async function editsInVain(turn: Turn, plan: Plan): Promise<boolean> {
  const { do: steps, files = [], about } = plan;
  const isSeveral = files.length > 1 || files.some((path) => turn.workspace?.entry(path)?.kind === 'folder');
  if (!isSeveral || steps.some((name) => name !== edit.name)) return false;
  return (await isCalled(turn, about, CHANGES, rename.name)) && asksForNames(turn, plan);
}

/** Whether a plan that only renames, and has moved nothing, was meant as an edit. */
export async function wasNoRenaming(turn: Turn, plan: Plan): Promise<boolean> {
  return plan.do.every((name) => name === rename.name) && renamesInVain(turn, plan);
}

export async function withMeantAction(turn: Turn, plan: Plan): Promise<Plan> {
  if (plan.do.every((name) => name === makeFolder.name))
    return (await classify(turn, plan, FILLED_WITH)) === FILES ? withStep(plan, move.name, makeFolder.name) : plan;
  if (plan.do.includes(edit.name) && (await renamesInVain(turn, plan))) return withStep(plan, edit.name, rename.name);
  if (await editsInVain(turn, plan)) return withStep(plan, rename.name, edit.name);
  if (plan.do.includes(sort.name))
    return (await classify(turn, plan, GOES)) === BY_KIND ? plan : withStep(plan, move.name, sort.name);
  const meant = plan.do.includes(create.name) && (await insteadOfCreating(turn, plan));
  return meant ? withStep(plan, meant.name, create.name) : plan;
}
