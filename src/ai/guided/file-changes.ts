/** Makes one change that a request asks for, or says why not. */
import { isBinaryName } from '../../shared/changes';
import { baseName } from '../../shared/text';
import { fill, slotsOf, TEXT_KINDS, type FileAction } from './actions';
import type { EditContext } from './edit-check';
import { notThere } from './file-questions';
import { withoutNames } from './file-slots';
import type { FileWork } from './file-work';
import { failureOf, run, type Flow, type Weights } from './flow';
import { joinPath } from './folder-view';
import { pickChange } from './pick-change';
import { textSlots } from './text-slots';

export interface ChangeOutcome {
  reply: string;
  /** The paths that it was about, once the change is made. */
  used?: string[];
}

const MAX_EDITED_CHARS = 2_000_000;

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
  if (target && isBinaryName(target)) return { reply: `\`${target}\` isn't plain text, so I can't edit or copy it.` };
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
      return { reply: `\`${target}\` is too large or isn't plain text, so I left it alone.` };
    contents = text;
  }
  const others = [...work.loaded].filter(([file]) => file !== target);
  const context: EditContext = {
    file: contents.replaceAll('\r\n', '\n'),
    request: withoutNames(request, mentions),
    earlier: turn.exchanges.at(-2)?.question ?? '',
    sources: others.map(([, { status }]) => ('result' in status ? status.result : '')).join('\n'),
  };
  const texts = await textSlots(work, action, used[0] ?? '', context);
  if (!texts) return unsure;
  const slots = { ...paths, ...texts, contents };
  const failure = failureOf((yield* run(turn, [work.callFor(action, slots)]))[0]);
  return failure ? { reply: failure } : { reply: fill(action.report ?? '', slots), used: [...used, ...named] };
}
