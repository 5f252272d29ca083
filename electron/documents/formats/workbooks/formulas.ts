import { utils } from '@e965/xlsx';

const REFERENCE = /\$?[A-Z]{1,3}\$?\d+/g;

/**
 * Whether a formula only adds up, subtracts or averages other cells of its own column. Its row then repeats amounts that
 * are in the table already. `titles` are the texts above it, for the total row of a range that is formatted as a table.
 */
export function addsOwnColumn(formula: string, column: number, titles: () => string[]): boolean {
  const title = /^(?:SUM\(|AVERAGE\(|SUBTOTAL\(\d+,)[^[\]]*\[([^[\]]+)\]\)$/.exec(formula)?.[1]?.replace(/'(.)/g, '$1');
  if (title) return titles().includes(title.trim());
  const references = formula.match(REFERENCE) ?? [];
  const rest = formula
    .replace(/SUM\(|AVERAGE\(|SUBTOTAL\(\d+[,;]|AGGREGATE\(\d+[,;]\d+[,;]/gi, '(')
    .replace(REFERENCE, '');
  const isSum = references.length > 1 || /^\+?SU/i.test(formula);
  return (
    isSum &&
    references.length > 0 &&
    /^[\s()+,;:-]*$/.test(rest) &&
    references.every((one) => utils.decode_cell(one.replaceAll('$', '')).c === column)
  );
}
