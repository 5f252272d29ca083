/** Looks up what a question is about. Nothing in here can change a file. */
import { isDocument, isTable } from '../../shared/file-types';
import { stems } from '../../shared/text';
import type { FolderEntry } from '../../shared/tools';
import { CHAT, fill, slotsOf, type FileAction } from './actions';
import { searchContents } from './content-search';
import { countFor } from './file-selection';
import type { FileWork } from './file-work';
import { failureOf, isQuestion, run, weightOf, type Flow, type Weights } from './flow';
import type { Mention } from './folder-view';
import { askTable } from './table-flow';
import { operationIn } from './table-request';

const MAX_FILES = 4;
const MAX_OPTIONS = 60;
const MAX_HOPS = 2;
/** In a folder this large, most words are part of some file's name. */
const CROWDED = 200;
const STANDS_OUT = 0.6;

const pathsOf = (entries: FolderEntry[]): string[] => entries.slice(0, MAX_OPTIONS).map(({ path }) => path);
const ofKind = (mentions: Mention[], kind: FolderEntry['kind']): FolderEntry[] =>
  mentions.flatMap(({ entries }) => entries.filter((entry) => entry.kind === kind));

export function notThere(work: FileWork, name: string): string {
  const alike = pathsOf(work.view.matching(name.replace(/\.\w+$/, ''))).slice(0, 3);
  return `I can't find \`${name}\` in the chosen folders.${alike.length > 0 ? ` Did you mean ${alike.map((path) => `\`${path}\``).join(' or ')}?` : ''}`;
}

/** A file that points to another is followed when the question goes on past it, or asks about that line. */
async function* followPointers(work: FileWork, rest: string): Flow {
  const asked = stems(work.turn.current.question).filter((stem) => stem.length > 3);
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const lines = [...work.loaded.values()].flatMap(({ status }) =>
      'result' in status ? status.result.split('\n') : [],
    );
    const relevant = lines.filter(
      (line) => /\.\p{L}/u.test(line) && (stems(rest).length > 3 || stems(line).some((stem) => asked.includes(stem))),
    );
    const pointed = pathsOf(ofKind(work.view.mentions(relevant.join('\n')), 'file')).filter(
      (path) => !work.loaded.has(path),
    );
    if (pointed.length === 0 || pointed.length > 2) return;
    yield* work.load(pointed);
  }
}

/** Resolves with the reply when the app knows it, or with nothing when the model is to answer. */
export async function* lookUp(work: FileWork, weights: Weights): Flow<string | undefined> {
  const { turn, view, dialogue, loader } = work;
  const { question, attachments } = turn.current;
  const weight = (action: FileAction | undefined): number => weightOf(weights, action?.verbs ?? []);
  const lookups = work.actions.filter((action) => !action.changes && action.tool).sort((a, b) => weight(b) - weight(a));
  const lister = lookups.find((action) => slotsOf(action, 'folder').length > 0);
  const chat = weights.get(CHAT) ?? 0;
  const wantsFiles = lookups.reduce((sum, action) => sum + weight(action), 0) > chat;
  const use = async function* (action: FileAction, options: string[]): Flow<string | undefined> {
    const slots = await work.choose(action, { [Object.keys(action.slots)[0] ?? '']: options });
    if (!slots) return undefined;
    dialogue.decision = work.decisionFor(action, slots);
    const [path = ''] = Object.values(slots);
    const computed = action.loads && isTable(path) ? yield* askTable(work, path) : undefined;
    if (computed) return computed;
    const [part] = yield* run(turn, [work.callFor(action, slots)]);
    if (action.loads) yield* followPointers(work, '');
    return failureOf(part) ?? (action.report && fill(action.report, work.valuesOf(action, slots)));
  };

  const mentions = view.mentions(question);
  const named = ofKind(mentions, 'file');
  const folders = ofKind(mentions, 'folder');
  const missing = mentions.find(({ entries }) => entries.length === 0);
  const [best] = lookups;
  // Any action but reading gives no text to answer from, so it must clearly lead.
  const forFile = best && best !== lister && weight(best) > weight(loader) * 2 ? best : loader;

  const [only, ...more] = named;
  const computed = only && more.length === 0 && isTable(only.path) ? yield* askTable(work, only.path) : undefined;
  if (computed) return computed;
  if (named.length > 0 && forFile === loader && named.length <= MAX_FILES) {
    dialogue.decision = work.decisionFor(loader, { [Object.keys(loader.slots)[0] ?? '']: named[0]?.path ?? '' });
    const parts = yield* work.load(pathsOf(named));
    if (work.loaded.size === 0) return failureOf(parts[0]);
    yield* followPointers(work, question.slice(mentions.at(-1)?.end));
    return undefined;
  }
  if (named.length > 0) return yield* use(forFile, pathsOf(named));
  if (
    missing &&
    (wantsFiles || (/\.(txt|md|csv|json|pdf|docx?|xlsx?|ya?ml|log|ini)$/i.test(missing.written) && chat < 0.7))
  ) {
    // A listing that was cut short can't show that a file is absent.
    return view.complete ? notThere(work, missing.written) : yield* use(loader, [missing.written]);
  }
  if (attachments.length > 0) return undefined;

  const counted = countFor(question, view);
  if (counted) return counted;

  const matches = view.matching(question);
  if (
    lister &&
    folders.length > 0 &&
    (matches.length === 0 ? wantsFiles || chat < 0.7 : best === lister && weight(lister) > weight(loader) * 3)
  ) {
    return yield* use(lister, pathsOf(folders));
  }
  const isSure = wantsFiles && weight(best) >= 0.35;
  const isListing = isSure && lister && best === lister && matches.length === 0;
  // Documents are often named for anything but their contents, and a small model takes a question about them for chat.
  const hasDocuments = view.files.length > MAX_OPTIONS || view.files.some(({ path }) => isDocument(path));
  const isAsking = wantsFiles || chat < 0.8 || (hasDocuments && (isQuestion(question) || operationIn(question)));
  const [match, ...rivals] = matches;
  const isClear = match && rivals.length === 0 && !hasDocuments;
  const found =
    isAsking && !isListing && !isClear && (!match || forFile === loader) ? yield* searchContents(work) : undefined;
  if (found) return found.reply;
  if (matches.length > 0 && (wantsFiles || chat < (view.entries.length > CROWDED ? 0.7 : 0.95)))
    return yield* use(forFile, pathsOf(matches));
  if (isListing) return yield* use(lister, ['.']);
  const options = [...new Set([...work.recent, ...(view.files.length <= MAX_OPTIONS ? pathsOf(view.files) : [])])];
  if (isSure)
    return options.length > 0
      ? yield* use(loader, options)
      : 'Which file should I look in? Tell me its name, or a part of it.';
  if (chat > 0.8 || options.length < 3 || !isQuestion(question)) return undefined;
  // The model is torn. If one file then stands out from the others, the question was about it.
  const files = await dialogue.vote({}, options, Object.keys(loader.slots)[0], { do: loader.verbs[0] });
  const clear = options.find((path) => weightOf(files, [path]) >= STANDS_OUT);
  return clear === undefined ? undefined : yield* use(loader, [clear]);
}
