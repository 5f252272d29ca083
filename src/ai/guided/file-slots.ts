/** What each slot of a change may hold. Every option comes from the user's own words or the last file used. */
import type { SlotKind } from '../../shared/profile';
import { baseName } from '../../shared/text';
import type { FileAction } from './actions';
import { quotedIn, spansOf } from './edit-check';
import type { FileWork } from './file-work';
import { joinPath, parentOf, type Mention } from './folder-view';

const hasExtension = (path: string): boolean => /.\.\w+$/.test(baseName(path));

/** A text with its file names blanked, each with the short word that leads up to it, so that neither is taken for content. */
export function withoutNames(request: string, mentions: Mention[]): string {
  const names = mentions.filter(({ entries }) => entries[0]?.kind !== 'folder');
  return names.reduceRight(
    (text, { start, end }) => `${text.slice(0, start).replace(/(?<=\S )\p{Ll}{1,3} $/u, '')}\0${text.slice(end)}`,
    request,
  );
}

/** The options for an action's path slots, or undefined when one of them has none. */
export function pathOptions(work: FileWork, action: FileAction, request: string): Record<string, string[]> | undefined {
  const { view } = work;
  const mentions = view.mentions(request);
  const existing = (kind: string, among = mentions): string[] =>
    among
      .flatMap(({ entries }) => entries)
      .filter((entry) => entry.kind === kind)
      .map(({ path }) => path);
  const fresh = mentions.filter(({ entries }) => entries.length === 0).map(({ written }) => written);
  const moves = Object.values(action.slots).includes('destination');
  const implied = (): string[] => {
    // A named file that doesn't exist is what the user means, and no other may stand in for it.
    if (fresh.length > (moves ? 1 : 0)) return [];
    const matches = view.matching(withoutNames(request, mentions)).map(({ path }) => path);
    const justUsed = [...work.loaded.keys()].slice(-1);
    return matches.length === 1 ? matches : justUsed.length > 0 ? justUsed : work.recent.slice(0, 1);
  };
  // A name that several folders have is ambiguous, and a change must not rest on a guess.
  const files =
    existing('file').length > 0
      ? existing(
          'file',
          mentions.filter(({ entries }) => entries.length === 1),
        )
      : implied();
  const folders = existing('folder');
  const inFolders = (names: string[]): string[] =>
    names.flatMap((name) => (name.includes('/') ? [name] : [...folders.map((folder) => joinPath(folder, name)), name]));
  const source = moves ? (files.length > 0 ? files : folders).slice(0, 1) : [];
  const quoted = quotedIn(request).filter((text) => !view.at(text) && !text.includes('\n'));

  const optionsFor = (kind: SlotKind): string[] | undefined => {
    switch (kind) {
      case 'loaded-file':
        return moves ? files.slice(0, 1) : files;
      case 'entry':
        return moves ? source : [...files, ...folders].slice(0, 1);
      case 'new-file':
        return inFolders(fresh.slice(0, 1)).filter((path) => !view.at(path));
      case 'new-folder':
        return inFolders(quoted.length > 0 ? quoted : spansOf(withoutNames(request, mentions), 2)).filter(
          (path) => !view.at(path) && !folders.includes(baseName(path)),
        );
      case 'destination': {
        const [from = ''] = source;
        const targets = folders.filter((folder) => folder !== from && folder !== parentOf(from));
        const names = hasExtension(from)
          ? fresh
          : quoted.length > 0
            ? quoted
            : spansOf(request.slice(mentions[0]?.end), 1).slice(-1);
        if (names.length === 0 || (!hasExtension(from) && targets.length > 0)) return targets;
        return names.flatMap((name) =>
          name.includes('/')
            ? [name]
            : (targets.length > 0 ? targets : [parentOf(from)]).map((folder) => joinPath(folder, name)),
        );
      }
      default:
        return undefined;
    }
  };
  const entries = Object.entries(action.slots).flatMap(([slot, kind]): [string, string[]][] => {
    const options = optionsFor(kind);
    return options ? [[slot, [...new Set(options)]]] : [];
  });
  return entries.every(([, options]) => options.length > 0) ? Object.fromEntries(entries) : undefined;
}
