/** The text that a change writes, held to what the request and the files that were read account for. */
import { baseName, words } from '../../shared/text';
import { slotsOf, TEXT_KINDS, type FileAction } from './actions';
import { additionsIn, additionTo } from './addition';
import {
  checkEdit,
  endingOf,
  keepsFormat,
  passagesFor,
  quotedIn,
  spansOf,
  type Edit,
  type EditContext,
} from './edit-check';
import { withoutNames } from './file-slots';
import type { FileWork, Slots } from './file-work';
import type { FolderView } from './folder-view';
import { CUES } from './prompt';

const TEXT = { type: 'string' };

interface Asking extends EditContext {
  quoted: string[];
  /** Asks the model for the action's text slots, under a schema for each. */
  ask(...schemas: object[]): Promise<(string | undefined)[]>;
}

async function askEdit(context: Asking): Promise<Edit | undefined> {
  const check = ([old, replacement]: (string | undefined)[]): Edit | undefined =>
    old && replacement ? checkEdit(old, replacement, context) : undefined;
  const free = check(await context.ask(TEXT, TEXT));
  if (free) return free;
  const passages = passagesFor(context);
  const replacements = [...new Set([...context.quoted, ...spansOf(context.request, 8)])].filter(
    (span) => !passages.some((passage) => words(passage).every((word) => words(span).includes(word))),
  );
  return passages.length > 0 && replacements.length > 0
    ? check(await context.ask({ enum: passages }, { enum: replacements }))
    : undefined;
}

async function askText({ quoted, sources, ask }: Asking, view: FolderView, file: string): Promise<string | undefined> {
  const [text] = quoted.length === 1 && sources === '' ? quoted : await ask(TEXT);
  // A model often copies the request up to its end, the file's own name included.
  const name = view.mentions(text ?? '').at(-1);
  const endsInName =
    text && name && name.start > 0 && name.end >= text.length - 1 && baseName(name.written) === baseName(file);
  return endsInName && !quoted.includes(text) ? withoutNames(text, [name]).replace(/\s*\0\W*$/, '') : text;
}

/** What the model wrote, if the request or a source has it. Otherwise one of the request's own runs of words. */
async function heldToRequest(
  context: Asking,
  written: string,
  verbs: string[],
  file: string,
): Promise<string | undefined> {
  const added = additionTo(context.file, written);
  if (context.sources !== '') {
    const known = [...words(context.request), ...words(context.sources)];
    return added && words(added).every((word) => known.includes(word)) ? written : undefined;
  }
  const options = context.quoted.length > 0 ? context.quoted : additionsIn(context.request, verbs, file);
  const same = options.find((option) => words(option).join() === words(added ?? '').join());
  return same ?? (options.length > 1 ? await context.ask({ enum: options }) : options)[0];
}

export async function textSlots(
  { dialogue, view, turn }: FileWork,
  action: FileAction,
  file: string,
  edit: EditContext,
): Promise<Slots | undefined> {
  const slots = slotsOf(action, ...TEXT_KINDS);
  const [first, second = ''] = slots;
  if (!first) return {};
  const context: Asking = {
    ...edit,
    quoted: quotedIn(edit.request).filter((text) => !text.includes('\0')),
    async ask(...schemas) {
      const properties = Object.fromEntries(slots.map((slot, index) => [slot, { ...schemas[index] }]));
      const given = await dialogue.askTexts({ cue: CUES.slots(slots, turn.current.question) }, properties);
      return slots.map((slot) => given[slot]);
    },
  };
  if (action.slots[first] === 'passage') {
    const found = await askEdit(context);
    return found && { [first]: found.passage, [second]: found.replacement };
  }
  const written = await askText(context, view, file);
  if (action.slots[first] === 'content')
    return written === undefined ? undefined : { [first]: written.replace(/(?<=[^\n])$/, '\n') };
  const text = await heldToRequest(context, written ?? '', action.verbs, file);
  const addition = text && !view.at(text) ? additionTo(edit.file, text) : undefined;
  return addition && keepsFormat(edit.file, edit.file + addition)
    ? { [first]: addition, ending: endingOf(edit.file) }
    : undefined;
}
