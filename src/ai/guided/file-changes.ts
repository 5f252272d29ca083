/** Makes one change that a request asks for, or says why not. */
import { baseName, words } from '../../shared/text';
import { fill, slotsOf, TEXT_KINDS, type FileAction } from './actions';
import { additionsIn, additionTo } from './addition';
import { checkEdit, endingOf, keepsFormat, passagesFor, quotedIn, spansOf, type EditContext } from './edit-check';
import { notThere } from './file-questions';
import { withoutNames } from './file-slots';
import type { FileWork, Slots } from './file-work';
import { failureOf, run, type Flow, type Weights } from './flow';
import { joinPath } from './folder-view';
import { pickChange } from './pick-change';
import { CUES } from './prompt';

export interface ChangeOutcome {
  reply: string;
  /** The paths that it was about, once the change is made. */
  used?: string[];
}

const MAX_EDITED_CHARS = 2_000_000;
const TEXT = { type: 'string' };

async function textSlots(
  work: FileWork,
  action: FileAction,
  file: string,
  context: EditContext,
  request: string,
): Promise<Slots | undefined> {
  const slots = slotsOf(action, ...TEXT_KINDS);
  const ask = (...schemas: object[]): Promise<Slots> =>
    work.dialogue.askTexts(
      { cue: CUES.slots(slots, request) },
      Object.fromEntries(slots.map((slot, index) => [slot, { ...schemas[index] }])),
    );
  const [first = '', second = ''] = slots;
  const quoted = quotedIn(context.request).filter((text) => !text.includes('\0'));

  if (slots.length === 0) return {};
  if (action.slots[first] === 'passage') {
    const check = ({ [first]: old, [second]: replacement }: Slots): ReturnType<typeof checkEdit> =>
      old && replacement ? checkEdit(old, replacement, context) : undefined;
    let edit = check(await ask(TEXT, TEXT));
    const passages = passagesFor(context);
    const replacements = [...new Set([...quoted, ...spansOf(context.request, 8)])].filter(
      (span) => !passages.some((passage) => words(passage).every((word) => words(span).includes(word))),
    );
    if (!edit && passages.length > 0 && replacements.length > 0)
      edit = check(await ask({ enum: passages }, { enum: replacements }));
    return edit && { [first]: edit.passage, [second]: edit.replacement };
  }

  let text = quoted.length === 1 && context.sources === '' ? quoted[0] : (await ask(TEXT))[first];
  // A model often copies the request up to its end, the file's own name included.
  const name = work.view.mentions(text ?? '').at(-1);
  if (
    text &&
    name &&
    name.start > 0 &&
    name.end >= text.length - 1 &&
    baseName(name.written) === baseName(file) &&
    !quoted.includes(text)
  ) {
    text = withoutNames(text, [name]).replace(/\s*\0\W*$/, '');
  }
  if (action.slots[first] === 'content')
    return text === undefined ? undefined : { [first]: text.endsWith('\n') || text === '' ? text : `${text}\n` };
  const known = [...words(context.request), ...words(context.sources)];
  const isGrounded = (addition: string | undefined): boolean =>
    !!addition && words(addition).every((word) => known.includes(word));
  const options = quoted.length > 0 ? quoted : additionsIn(context.request, action.verbs, file);
  const same = (option: string): boolean =>
    words(option).join() === words(additionTo(context.file, text ?? '') ?? '').join();
  if (context.sources === '')
    text = options.find(same) ?? (options.length > 1 ? (await ask({ enum: options }))[first] : options[0]);
  else if (!isGrounded(additionTo(context.file, text ?? ''))) return undefined;
  const addition = text && !work.view.at(text) ? additionTo(context.file, text) : undefined;
  return addition && keepsFormat(context.file, context.file + addition)
    ? { [first]: addition, ending: endingOf(context.file) }
    : undefined;
}

function whyImpossible(work: FileWork, action: FileAction, request: string): string | undefined {
  const mentions = work.view.mentions(request).filter(({ entries }) => entries[0]?.kind !== 'folder');
  const [first] = mentions;
  if (!first) return undefined;
  if (first.entries.length > 1)
    return `Several files are called \`${first.written}\`: ${first.entries
      .slice(0, 5)
      .map(({ path }) => `\`${path}\``)
      .join(', ')}. Which one do you mean?`;
  if (first.entries.length === 0) return notThere(work, first.written);
  const taken = mentions.at(-1)?.entries[0];
  if (taken && (mentions.length > 1 || slotsOf(action, 'new-file').length > 0)) {
    return `\`${taken.path}\` already exists, so I left it alone. Tell me what to add to it or change in it, or give me another name.`;
  }
  return `I'm not sure what to do with \`${first.written}\`. If it should go somewhere else, give me an existing folder or its whole new name.`;
}

/** Resolves with nothing when the request names nothing to change, as when it only asks for a poem. */
export async function* makeChange(work: FileWork, request: string, weights: Weights): Flow<ChangeOutcome | undefined> {
  const { turn, view, dialogue } = work;
  const { action, options } = pickChange(work, request, weights);
  if (!options) {
    const reply = whyImpossible(work, action, request);
    return reply === undefined ? undefined : { reply };
  }
  const unsure = {
    reply:
      "I'm not sure exactly what to change, so I changed nothing. Give me the file's name, and the text in quotes.",
  };
  const paths = await work.choose(action, options, request);
  if (!paths) return unsure;
  if (!action.tool) return { reply: fill(action.report ?? '', paths) };

  const used = Object.values(paths);
  const [destination] = slotsOf(action, 'destination');
  if (destination && view.at(paths[destination] ?? '')?.kind === 'folder')
    paths[destination] = joinPath(paths[destination] ?? '', baseName(used[0] ?? ''));
  if (destination && view.at(paths[destination] ?? ''))
    return { reply: `\`${paths[destination]}\` already exists, so I left it alone.` };
  dialogue.decision = work.decisionFor(action, paths);

  const mentions = view.mentions(request);
  const target = paths[slotsOf(action, 'loaded-file')[0] ?? ''];
  const writesText = slotsOf(action, ...TEXT_KINDS).length > 0;
  const named = writesText
    ? mentions
        .flatMap(({ entries }) => entries)
        .filter(({ kind }) => kind === 'file')
        .map(({ path }) => path)
    : [];
  const failed = (yield* work.load([...named.slice(0, 3), ...(target ? [target] : [])])).map(failureOf).find(Boolean);
  if (failed) return { reply: failed };

  let contents = '';
  const read = target && work.loaded.get(target)?.status;
  if (read && 'callId' in read && read.callId) {
    const { text, whole } = await turn.ports.tools.excerpt({ callId: read.callId, maxChars: MAX_EDITED_CHARS });
    if (!whole || /[\0\uFFFD]/.test(text))
      return { reply: `\`${target}\` is too large or isn't plain UTF-8 text, so I left it alone.` };
    contents = text;
  }
  const others = [...work.loaded].filter(([file]) => file !== target);
  const context: EditContext = {
    file: contents.replaceAll('\r\n', '\n'),
    request: withoutNames(request, mentions),
    earlier: turn.exchanges.at(-2)?.question ?? '',
    sources: others.map(([, { status }]) => ('result' in status ? status.result : '')).join('\n'),
  };
  const texts = await textSlots(work, action, used[0] ?? '', context, turn.current.question);
  if (!texts) return unsure;
  const slots = { ...paths, ...texts, contents };
  const failure = failureOf((yield* run(turn, [work.callFor(action, slots)]))[0]);
  return failure ? { reply: failure } : { reply: fill(action.report ?? '', slots), used: [...used, ...named] };
}
