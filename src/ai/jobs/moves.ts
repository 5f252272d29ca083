/** New paths for files, from a pattern and what each file says. */
import { extensionOf, withoutExtension } from '../../shared/file-types';
import type { ResultTable } from '../../shared/products';
import { baseName, fold } from '../../shared/text';
import { parentOf, type Workspace } from '../workspace/workspace';

const BLANK = /\{([^{}]+)\}/g;
const MAX_VALUE_CHARS = 60;

export const blanksIn = (pattern: string): string[] => [...pattern.matchAll(BLANK)].map(([, name = '']) => name.trim());

/** A value from a file is part of one name, and can't lead anywhere else. */
const asName = (text: string): string =>
  text
    .replace(/[\\/:]/g, '-')
    .replace(/[*?"<>|\p{Cc}]/gu, '')
    .slice(0, MAX_VALUE_CHARS)
    .toWellFormed()
    .replace(/^[.\s]+|[.\s]+$/g, '');

/**
 * A pattern that ends in a slash keeps the names, and one without any slash keeps the folders. A file stays if a value
 * that its path needs is missing or doubtful.
 */
export function movesFor(
  workspace: Workspace,
  { columns, rows }: ResultTable,
  pattern: string,
): { source: string; destination: string }[] {
  const taken = new Set(workspace.entries.map(({ path }) => fold(path)));
  const spellings = new Map(workspace.folders.map((folder) => [fold(folder), folder]));
  return rows.flatMap((cells) => {
    const source = cells[0]?.text ?? '';
    const valueOf = (name: string): string => {
      const cell = cells[columns.findIndex((column) => fold(column) === fold(name.trim()))];
      return !cell || cell.doubt
        ? ''
        : asName(
            cell === cells[0]
              ? withoutExtension(baseName(source))
              : cell.text.replace(/^(\d{4}-\d\d-\d\d) [\d:]+$/, '$1'),
          );
    };
    if (!blanksIn(pattern).every(valueOf) || workspace.attached.has(source)) return [];
    const filled = pattern.replace(/\.[a-z]{2,4}$/i, '').replace(BLANK, (_, name: string) => valueOf(name));
    const written = pattern.includes('/')
      ? workspace.relative(filled.slice(0, filled.lastIndexOf('/')))
      : parentOf(source);
    const folder = spellings.get(fold(written)) ?? written;
    spellings.set(fold(folder), folder);
    const name = filled.slice(filled.lastIndexOf('/') + 1) || withoutExtension(baseName(source));
    const ending = extensionOf(source) && source.slice(source.lastIndexOf('.'));
    for (let number = 1; ; number++) {
      const destination = `${folder && `${folder}/`}${name}${number > 1 ? ` (${number})` : ''}${ending}`;
      if (destination === source) return [];
      if (!taken.has(fold(destination))) return (taken.add(fold(destination)), { source, destination });
    }
  });
}
