/** A tool's data as Markdown, in which nothing that the tool wrote can act as markup. */
import { isObject, type JsonObject } from '../../shared/json';
import { escapeLine, markdownTable } from '../../shared/markdown';
import { clip, codeBlock, count } from '../../shared/text';

export const MAX_ROWS = 200;
export const MAX_TEXT_CHARS = 50_000;
const MAX_COLUMNS = 16;
const MAX_CELL_CHARS = 500;
const MAX_DEPTH = 4;

function plain(value: unknown, depth: number): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  if (depth > MAX_DEPTH) return '…';
  if (Array.isArray(value)) return value.map((item) => plain(item, depth + 1)).join(value.some(isObject) ? '; ' : ', ');
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${plain(item, depth + 1)}`)
    .join(', ');
}

/** Any value, on one line. */
export function inline(value: unknown, maxChars = MAX_CELL_CHARS): string {
  return escapeLine(clip(plain(value, 0), maxChars));
}

export function leftOut(items: unknown[]): string {
  return items.length > MAX_ROWS
    ? `\n\n…and ${count(items.length - MAX_ROWS, 'more item')}. Open the call to see all.`
    : '';
}

function textBlock(whole: string): string {
  const text = clip(whole.trimEnd(), MAX_TEXT_CHARS);
  if (!/[\r\n]/.test(text)) return escapeLine(text);
  return codeBlock(text);
}

function table(rows: JsonObject[], columns: string[]): string {
  const cellsOf = (row: JsonObject): string[] => columns.map((key) => inline(Object.hasOwn(row, key) ? row[key] : ''));
  return markdownTable([columns.map((key) => inline(key)), ...rows.map(cellsOf)]);
}

function list(items: unknown[]): string {
  const shown = items.slice(0, MAX_ROWS);
  const columns = shown.every(isObject) ? [...new Set(shown.flatMap((row) => Object.keys(row)))] : [];
  const fitsTable = columns.length > 0 && columns.length <= MAX_COLUMNS;
  const body = fitsTable
    ? table(shown as JsonObject[], columns)
    : shown.map((item) => `- ${inline(item, 2000)}`).join('\n');
  return body + leftOut(items);
}

/** Records become a table, other lists and single records a list, and several lines of text a code block. */
export function markdownOf(value: unknown, depth = 0): string {
  if (typeof value === 'string') return textBlock(value) || 'No results.';
  if (Array.isArray(value)) return list(value) || 'No results.';
  if (!isObject(value)) return inline(value) || 'No results.';
  const all = Object.entries(value);
  const [only] = all;
  if (only && all.length === 1 && (typeof only[1] === 'string' || Array.isArray(only[1])))
    return markdownOf(only[1], depth + 1);
  const entries = all.slice(0, MAX_ROWS);
  const isBlock = ([, item]: [string, unknown]): boolean =>
    depth < MAX_DEPTH &&
    (isObject(item) || (Array.isArray(item) ? item.length === 0 || item.some(isObject) : String(item).includes('\n')));
  const fields = entries
    .filter((entry) => !isBlock(entry))
    .map(([key, item]) => `- ${inline(key)}: ${inline(item, 2000)}`);
  const blocks = entries.filter(isBlock).map(([key, item]) => `${inline(key)}:\n\n${markdownOf(item, depth + 1)}`);
  return [fields.join('\n'), ...blocks].filter(Boolean).join('\n\n') + leftOut(all) || 'No results.';
}
