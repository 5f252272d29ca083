/** Hidden files, keys and password stores: a call that names one asks first, and listings leave them out. */
import { join, resolve, sep } from 'node:path';
import { isPrivate } from '../../src/shared/file-types';
import { leaves, parseJson, type JsonObject } from '../../src/shared/json';
import { textResult } from '../../src/shared/own-results';
import type { ToolProfile } from '../../src/shared/profile';
import { textOf, type ToolResult } from '../../src/shared/tools';
import { Bounds, contains } from '../folders/bounds';
import { entryAt } from '../system/files';
import { expandHome } from '../system/paths';

interface TreeEntry {
  name: string;
  children?: TreeEntry[];
}

/** The chosen folders as they were given and as they really are. */
export class PrivateFiles {
  private readonly bounds: Bounds;
  private readonly places: { path: string; chosen: string; isOpen: boolean }[];

  /** `open` are the folders whose private files the user has allowed. */
  constructor(folders: string[], open: string[]) {
    this.bounds = Bounds.of(folders);
    this.places = folders
      .flatMap((chosen, at) =>
        [resolve(chosen), this.bounds.folders[at] ?? ''].map((path) => ({
          path,
          chosen,
          isOpen: open.includes(chosen),
        })),
      )
      .sort((a, b) => b.path.length - a.path.length);
  }

  /** The chosen folder that keeps this full path private, if any. */
  keeperOf(path: string): string | undefined {
    const place = this.places.find((one) => contains(one.path, path));
    const inside = place && !place.isOpen && path.slice(place.path.length).replaceAll(sep, '/');
    return inside && isPrivate(inside) && isPrivate(inside, entryAt(path)?.size) ? place.chosen : undefined;
  }

  /** The private files that a call names, also by way of a link, as the user knows them. */
  namedBy({ paths = [] }: ToolProfile, values: JsonObject): { path: string; folder: string }[] {
    const named = paths.flatMap((key) => leaves(values[key] ?? [])).filter((path) => typeof path === 'string');
    return [...new Set(named)].flatMap((written) => {
      const full = resolve(expandHome(written));
      const path = [full, this.bounds.reached(full)].find((one) => one && this.keeperOf(one));
      return path ? [{ path: this.bounds.short(path), folder: this.keeperOf(path) ?? '' }] : [];
    });
  }

  private prune(folder: string, entries: TreeEntry[]): TreeEntry[] {
    return entries
      .filter(({ name }) => !this.keeperOf(join(folder, name)))
      .map((entry) =>
        entry.children ? { ...entry, children: this.prune(join(folder, entry.name), entry.children) } : entry,
      );
  }

  /** Lines such as `[FILE] name`, perhaps with a size after the name and with totals below. */
  private pruneLines(folder: string, text: string): string {
    const gone = { FILE: 0, DIR: 0 };
    const lines = text.split('\n').filter((line) => {
      const [, kind, name] = /^\[(FILE|DIR)\] (.*?)(?: +[\d.]+ [KMGT]?B)? *$/.exec(line) ?? [];
      return !(name && this.keeperOf(join(folder, name)) && ++gone[kind as keyof typeof gone]);
    });
    return lines
      .join('\n')
      .replace(
        /^Total: (\d+) files, (\d+) directories$/m,
        (_, files, folders) => `Total: ${files - gone.FILE} files, ${folders - gone.DIR} directories`,
      );
  }

  /** A result of the filesystem server that lists `path`, without the private files. */
  withoutThem({ lists }: ToolProfile, path: string, result: ToolResult): ToolResult {
    const folder = this.bounds.reached(resolve(expandHome(path)));
    if (!lists || !folder || result.isError) return result;
    const text = textOf(result, { verbatim: true });
    const tree = lists === 'tree' ? parseJson(text) : undefined;
    const kept = Array.isArray(tree)
      ? JSON.stringify(this.prune(folder, tree as TreeEntry[]), null, 2)
      : lists === 'paths'
        ? text
            .split('\n')
            .filter((line) => !this.keeperOf(line))
            .join('\n') || 'No matches found'
        : this.pruneLines(folder, text);
    return kept === text ? result : textResult(kept);
  }
}
