import { readDate } from '../../shared/values/dates';
import { readNumber } from '../../shared/values/numbers';

/** As many lines as an address has. */
const MAX_BLOCK_LINES = 6;
const MAX_HEAD_LINES = 9;

const cellsOf = (line = ''): string[] => line.split('|').map((cell) => cell.trim());
const areTitles = (line = ''): boolean => !/\d/.test(line) && cellsOf(line).filter(Boolean).length > 1;

/** One row of values under a row of titles. */
function isRecord([titles = '', ...rows]: string[]): boolean {
  const isValues = (line = ''): boolean => cellsOf(line).length === cellsOf(titles).length && /\d/.test(line);
  return cellsOf(titles).filter(Boolean).length > 2 && isValues(rows[0]) && !isValues(rows[1]);
}

/** Blocks that stand side by side, each under a title. They open with a name and go on with numbers, as addresses do. */
function areBlocks([titles = '', names = '', ...rest]: string[]): boolean {
  const length = [...rest, ''].findIndex((line) => cellsOf(line).length !== cellsOf(titles).length);
  const cells = rest.slice(0, length).flatMap(cellsOf);
  return (
    areTitles(names) &&
    cellsOf(names).length === cellsOf(titles).length &&
    length + 1 <= MAX_BLOCK_LINES &&
    cells.some((cell) => /\d/.test(cell)) &&
    !cells.some((cell) => readNumber(cell) || readDate(cell))
  );
}

/** An address with labelled values beside it becomes the one and then the other. */
function untangled(paragraph: string): string {
  const rows = paragraph.split('\n').map((line) => cellsOf(line).filter(Boolean));
  const end = [...rows, []].findIndex(
    (cells) => cells.length === 0 || cells.length > 3 || !/[\p{L}\d]/u.test(cells[0]!),
  );
  const head = rows.slice(0, end);
  const mixed = head.filter(({ length }) => length === 3);
  const isTangled =
    head.length <= MAX_HEAD_LINES &&
    mixed.every(([, label = '', value = '']) => !/\d/.test(label) && /\d/.test(value)) &&
    mixed.some(([, , value = '']) => readDate(value)) &&
    mixed.some(([left = '']) => /\d|:$/.test(left));
  if (!isTangled) return paragraph;
  return [
    ...head.flatMap((cells) => (cells.length === 2 ? [] : cells[0]!)),
    '',
    ...head.flatMap((cells) => (cells.length > 1 ? `${cells.at(-2)!.replace(/:$/, '')}: ${cells.at(-1)}` : [])),
    ...paragraph.split('\n').slice(end),
  ].join('\n');
}

/** Words in capitals are many tokens each, and get miscopied. */
export const withoutCapitals = (text: string): string =>
  text.replace(
    /(?<![\p{L}\d])(\p{Lu})(\p{Lu}{3,})(?![\p{L}\d])/gu,
    (_, first: string, rest: string) => first + rest.toLowerCase(),
  );

/** A small model loses its place between a row of titles and the values under it, so each value gets its title. */
export function withLabels(text: string): string {
  const lines = text.split('\n\n').map(untangled).join('\n\n').split('\n');
  for (let at = 0; at < lines.length; at++) {
    const ahead = lines.slice(at, at + MAX_BLOCK_LINES + 2);
    if (!areTitles(ahead[0]) || !(isRecord(ahead) || areBlocks(ahead))) continue;
    const values = cellsOf(ahead[1]);
    const labelled = cellsOf(ahead[0]).flatMap((title, column) =>
      values[column] ? `${title && `${title.replace(/:$/, '')}: `}${values[column]}` : [],
    );
    lines.splice(at, 2, labelled.join('\n'));
  }
  return lines.join('\n').replace(/^[| ]+|(?<=\| )(\s*\| )+/gm, '');
}
