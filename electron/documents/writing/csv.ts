import type { MarkedToken } from 'marked';
import Papa from 'papaparse';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { gridsIn } from './grids';

/** A spreadsheet would run these. A number with a sign is no formula. */
const FORMULA = /^[=@\t\r]|^[+-](?![\p{Sc}\d., ]*%?$)/u;

export function csvOf(name: string, tokens: MarkedToken[]): string {
  const [grid, ...more] = gridsIn(name, tokens);
  if (more.length > 0) throw badInput(msg('writing.oneTableOnly', { name }));
  const text = Papa.unparse(
    grid!.rows.map((cells) => cells.map((cell) => cell.text)),
    { escapeFormulae: FORMULA },
  );
  // Without the mark, Excel takes the file for the system's old code page.
  return `${/[^\0-~]/.test(text) ? '\uFEFF' : ''}${text}\r\n`;
}
