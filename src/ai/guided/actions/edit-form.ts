/** A file as the model sees it for an edit, and the form in which it writes its changes. */
import { isBinaryName } from '../../../shared/changes';
import { excerpt } from '../../../shared/excerpt';
import { isObject, parseJson } from '../../../shared/json';
import type { JsonSchema } from '../../../shared/schema';
import { SMALL_RESULT_CHARS } from '../../context/attachments';
import { textAt } from '../../workspace/quiet-calls';
import { listOf, objectOf, TEXT } from '../../requests/structured';
import type { Scene } from './action';
import { concernedAmong, entriesIn, singledOut, type Concerned, type Entries } from './edit-excerpt';
import { asItemLike, inSyntaxOf, listAround, type LineChange } from './edit-lines';
import { wordingOf } from './namesakes';
import { Rows } from './edit-rows';
import { ADD, ALL, NAMED, ORDER, scopeOf } from './edit-scope';
import { isSettings, settingLike } from './edit-settings';

const MAX_CHANGES = 20;
const TOP = '(top)';
export const END = '(end)';

export interface Editable {
  path: string;
  text: string;
  /** How the model names each line that it may touch. */
  lines: Map<string, number>;
  numbered: boolean;
  /** All of them, if the message is about single ones. */
  entries?: Entries;
  /** The entries that the message is about, if the others are out of view. */
  concerned?: Concerned;
  /** The message asks only for something new, so no line can be changed. */
  onlyAdds?: boolean;
  /** What it adds to is an entry, so no line can be added. */
  onlyChanges?: boolean;
  /** Every line is to be looked at. */
  isThorough?: boolean;
  /** The message was taken to be about the order, so all lines are in view. */
  reorders?: boolean;
}

/** `shown` are the numbers of the lines in view. */
function viewOf(path: string, text: string, shown: number[]): Editable {
  const all = text.split('\n').map((line) => line.trim());
  // Lines that are alike can be told apart only by their numbers.
  const numbered = new Set(shown.map((at) => all[at])).size < shown.length;
  const nameOf = (at: number): string => `${numbered ? `${at + 1}: ` : ''}${all[at]}`;
  return { path, text, numbered, lines: new Map(shown.map((at) => [nameOf(at), at])) };
}

/** With only the entries in view that the message is about, if any stand out. */
export async function byEntries(scene: Scene, file: Editable): Promise<Editable> {
  const { path, text } = file;
  const shown = [...file.lines.values()];
  const entries = await entriesIn(scene, path, text, shown);
  const concerned = concernedAmong(entries, path, text);
  const kept = shown.filter((at) => !concerned || concerned.entries.includes(at) || concerned.parents.includes(at));
  return { ...viewOf(path, text, kept), entries, concerned };
}

export async function narrowed(scene: Scene, file: Editable): Promise<Editable> {
  const { path, text } = file;
  const scope = await scopeOf(scene);
  // A new value for a setting, or news about someone who has a row, reads like a new entry.
  const hasKeys = isSettings(path, text) || isObject(parseJson(text));
  const mayBeKnown = scope === ADD || (scope === ALL && scene.turn.isTooWeak);
  const isKnown = mayBeKnown && (hasKeys || !!Rows.of(path, text)?.hasNameIn(wordingOf(scene)));
  // Of several wishes, the scope tells only the first.
  if (scope === ADD && !isKnown && scene.wishes.length === 1) return { ...file, onlyAdds: true };
  if (scope === NAMED || isKnown) return byEntries(scene, file);
  return { ...file, isThorough: scope === ALL, reorders: scope === ORDER };
}

/** With only the lines to choose from that have a word of the wish, if it singles any out. */
export function namedBy(file: Editable, wish: string): Editable {
  const shown = [...file.lines];
  const places = singledOut(
    shown.map(([name]) => name),
    wish,
  );
  const entries = shown.flatMap(([, at], place) => (places.includes(place) ? at : []));
  return entries.length > 0 && !file.onlyAdds && !file.reorders
    ? { ...file, concerned: { entries, parents: [] } }
    : file;
}

/** "Eight more came in" reads like a new row. This is the file with only the row that has a new one's name. */
export function rowAddedAgain({ path, text, lines, entries }: Editable, changes: LineChange[]): Editable | undefined {
  const [only] = changes.length === 1 ? changes : [];
  const row = only?.kind === 'add' ? Rows.of(path, text)?.namesakeOf(only.text) : undefined;
  const [header, at] = [[...lines.values()][0], lines.get(row ?? '')];
  if (!row || header === undefined || at === undefined) return undefined;
  const concerned = { entries: [at], parents: [header] };
  return { ...viewOf(path, text, [header, at]), entries, concerned, onlyChanges: true };
}

/** In a JSON string, a small model leaves out the quotation marks of a line. Held to them, it picks another line. */
const unquoted = (line: string): string => line.replaceAll('"', '');

export async function editable({ turn, wishes }: Scene, path: string): Promise<Editable | undefined> {
  const text = isBinaryName(path) ? undefined : await textAt(turn, path);
  if (text === undefined) return undefined;
  const query = `${turn.current.question} ${wishes.join(' ')}`;
  const seen = new Set(excerpt(text, SMALL_RESULT_CHARS, { query }).split('\n'));
  const isWhole = text.length <= SMALL_RESULT_CHARS;
  const shown = text.split('\n').flatMap((line, at) => (line.trim() && (isWhole || seen.has(line)) ? at : []));
  return viewOf(path, text, shown.slice(0, SMALL_RESULT_CHARS / 10));
}

export function schemaOf({ lines, concerned, onlyAdds, onlyChanges }: Editable): JsonSchema {
  const namesOf = (some: string[]): string[] =>
    [...new Set(some.flatMap((name) => [name, unquoted(name)]))].filter(Boolean);
  const names = namesOf([...lines.keys()]);
  // A model that starts at the heading of an entry would change the heading.
  const line = {
    enum: namesOf([...lines].flatMap(([name, at]) => (concerned?.entries.includes(at) === false ? [] : name))),
  };
  const add = objectOf({ add: TEXT, below: { enum: [...names, TOP, END] } });
  const change = objectOf({ change: line, to: TEXT });
  if (onlyChanges) return listOf(change, 1);
  const others = [
    change,
    objectOf({ replace: { type: 'string', minLength: 1 }, with: TEXT }),
    objectOf({ delete: line }),
    objectOf({ move_to_top: line }),
    objectOf({ move_to_end: line }),
    objectOf({ order: listOf(line, lines.size) }),
    objectOf({ move: line, over: line }),
  ];
  const more = onlyAdds ? [objectOf({ add: TEXT, before: line })] : others;
  return listOf({ anyOf: [add, ...(lines.size > 0 ? more : [])] }, concerned?.entries.length ?? MAX_CHANGES);
}

export function changeOf({ path, lines, text, numbered }: Editable, written: Record<string, string>): LineChange {
  const at = (name = ''): number => lines.get(name) ?? [...lines].find(([line]) => unquoted(line) === name)?.[1] ?? -1;
  const bare = (line = ''): string => (numbered ? line.replace(/^\d+: /, '') : line);
  if ('delete' in written || written.to === '') return { kind: 'delete', line: at(written.delete ?? written.change) };
  if ('change' in written) {
    const line = at(written.change);
    const old = text.split('\n')[line] ?? '';
    const [first, ...more] = bare(written.to).split('\n');
    // The checks on a new line hold for one that comes as part of its neighbour too.
    if (more.some((one) => one.trim()) && first?.trim() === old.trim())
      return { kind: 'add', below: line, text: more.join('\n') };
    return { kind: 'change', line, text: inSyntaxOf(old, bare(written.to)) };
  }
  if ('move_to_top' in written || 'move_to_end' in written) {
    const line = at(written.move_to_top ?? written.move_to_end);
    const others = listAround(path, text, line).filter((other) => other !== line);
    return { kind: 'order', lines: 'move_to_top' in written ? [line, ...others] : [...others, line] };
  }
  if ('order' in written) return { kind: 'order', lines: [written.order].flat().map((name) => at(name)) };
  if ('replace' in written) return { kind: 'replace', word: written.replace ?? '', by: written.with ?? '' };
  if ('move' in written) return { kind: 'move', line: at(written.move), above: at(written.over) };
  const last = text.split('\n').findLastIndex((line) => line.trim());
  const place = 'before' in written ? at(written.before) - 1 : written.below === END ? last : at(written.below);
  const below = Rows.of(path, text)?.placeFor(bare(written.add)) ?? place;
  const setting = settingLike(path, text, bare(written.add), below);
  if (setting !== undefined) return { kind: 'change', line: setting, text: bare(written.add) };
  const neighbour = text.split('\n')['before' in written ? below + 1 : below];
  return { kind: 'add', below, text: asItemLike(neighbour, bare(written.add)) };
}
