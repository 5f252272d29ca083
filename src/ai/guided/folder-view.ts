import { baseName, fold, formatBytes, stems, words } from '../../shared/text';
import type { FolderEntry, FolderListing } from '../../shared/tools';

/** A path in a text: one that exists, with every entry it could mean, or a file name that doesn't. */
export interface Mention {
  written: string;
  start: number;
  end: number;
  entries: FolderEntry[];
}

const SHOWN_ENTRIES = 30;
const LARGE_BYTES = 10_000;
const MAX_NAME_WORDS = 8;
const MAX_TEXT = 4000;
const FILE_NAME = /^[^\s@:*?"<>|]*[\p{L}\p{N})_-]{1,}\.\p{L}[\p{L}\d]{0,4}$/u;
const NOT_A_FILE = /^www\.|\.(com|org|net|edu|gov)$|^(\p{L}\.)+\p{L}$/iu;

const withoutExtension = (path: string): string => baseName(path).replace(/(?<=.)\.[^.]+$/, '');
export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/'))) || '.';
export const joinPath = (folder: string, name: string): string => (folder === '.' ? name : `${folder}/${name}`);

/** A server's folders, and which of their entries a text refers to. */
export class FolderView {
  readonly entries: FolderEntry[];
  /** Each entry under its whole path and under every tail of it. */
  private readonly byTail = new Map<string, FolderEntry[]>();

  constructor(
    private readonly listing: FolderListing,
    private readonly roots: string[] = [],
  ) {
    this.entries = listing.entries;
    for (const entry of this.entries) {
      const parts = fold(entry.path).split('/');
      for (const tail of parts.map((_, index) => parts.slice(index).join('/'))) {
        const known = this.byTail.get(tail);
        if (known) known.push(entry);
        else this.byTail.set(tail, [entry]);
      }
    }
  }

  get complete(): boolean {
    return this.listing.complete;
  }

  get rootNames(): string[] {
    return this.roots.map(baseName);
  }

  get files(): FolderEntry[] {
    return this.entries.filter(({ kind }) => kind === 'file');
  }

  /** The entry at exactly this path. Case is ignored, as some file systems do. */
  at(path: string): FolderEntry | undefined {
    const same = (this.byTail.get(fold(path)) ?? []).filter((entry) => fold(entry.path) === fold(path));
    return same.find((entry) => entry.path === path) ?? same[0];
  }

  /** A path as it appears in the listing, if it is a full path inside one of the folders. */
  shorten(written: string): string {
    const path = written.replaceAll('\\', '/').replace(/^\.\/|(?<=.)\/$/g, '');
    const root = this.roots
      .map((folder) => folder.replaceAll('\\', '/'))
      .find((folder) => path.startsWith(`${folder}/`));
    return root ? path.slice(root.length + 1 - (this.roots.length > 1 ? baseName(root).length + 1 : 0)) : path;
  }

  /** The nearest entries, with the sizes of large files. */
  describe(): string {
    const filled = new Set(this.entries.map(({ path }) => parentOf(path)));
    const small = this.entries.length <= SHOWN_ENTRIES;
    const shown = this.entries
      .slice(0, small ? undefined : SHOWN_ENTRIES / 2)
      .filter(({ path }) => !small || !filled.has(path));
    const names = shown.map(({ path, kind, size }) =>
      kind === 'folder' ? `${path}/` : size >= LARGE_BYTES ? `${path} (${formatBytes(size)})` : path,
    );
    return [...names, ...(small ? [] : [`and ${this.entries.length - shown.length} more`])].join(', ') || 'none';
  }

  mentions(text: string): Mention[] {
    const head = text.slice(0, MAX_TEXT);
    const tokens = [...head.matchAll(/[^\s"“”«»`,;¿¡]+/g)].map(({ 0: token, index }) => ({
      start: index,
      end: index + token.length,
    }));
    const found: Mention[] = [];
    for (let first = 0; first < tokens.length; first++) {
      // The longest run of words that names something, since names may have spaces.
      for (let last = Math.min(tokens.length, first + MAX_NAME_WORDS) - 1; last >= first; last--) {
        const [from = 0, to = 0] = [tokens[first]?.start, tokens[last]?.end];
        const [, before = '', written = ''] =
          /^([('‘[*]*)(.*?)(?:['’]s)?[.:!?)'’\]*]*$/s.exec(head.slice(from, to)) ?? [];
        const path = this.shorten(written);
        const exact = this.at(path);
        const entries = exact ? [exact] : (this.byTail.get(fold(path)) ?? []);
        if (
          entries.length === 0 &&
          (last > first || !FILE_NAME.test(path.replace(/^\w:/, '')) || NOT_A_FILE.test(path))
        )
          continue;
        const start = from + before.length;
        // A new name with spaces is whole only inside quotes.
        const quoted =
          entries.length === 0 && /["”`']/.test(head.charAt(start + written.length))
            ? /(?:^|\s)["“`']([^"“”`'\n]{1,60} )$/.exec(head.slice(0, start))?.[1]
            : '';
        found.push({
          written: (quoted ?? '') + path,
          start: start - (quoted?.length ?? 0),
          end: start + written.length,
          entries,
        });
        first = last;
        break;
      }
    }
    return found;
  }

  /** The files whose names best match the words of a text, all of them if several match equally. */
  matching(text: string): FolderEntry[] {
    const plain = words(text.slice(0, MAX_TEXT));
    // "to-do" and "to do" both meet "todo".
    const wanted = new Set(
      stems([...plain, ...plain.slice(1).map((word, index) => `${plain[index]}${word}`)].join(' ')),
    );
    const hitsOf = (name: string): number =>
      new Set(
        stems(name).filter(
          (stem) => wanted.has(stem) && /^\p{L}{3}/u.test(stem) && (stem.length > 3 || stems(name).length === 1),
        ),
      ).size;
    const scored = this.files.map((entry) => {
      const hits = hitsOf(withoutExtension(entry.path));
      return { entry, score: hits && hits + 0.5 * hitsOf(parentOf(entry.path)) };
    });
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    return best === 0 ? [] : scored.filter(({ score }) => score === best).map(({ entry }) => entry);
  }
}
