import Papa from 'papaparse';
import { msg } from '../../../src/shared/i18n';
import { Unreadable } from '../limits';
import type { Cell, Row } from '../sheets/sheet';

/** The comma comes last, since it also turns up in the numbers of files that use one of the others. */
const DELIMITERS = ['\t', ';', '|', ','];
const MAX_ROW_CHARS = 5e6;

/** The delimiter that splits the most rows alike. The library's own guess is thrown by a title above the header. */
function delimiterOf(text: string): string {
  // What is inside quotation marks says nothing about the delimiter.
  const sample = text.slice(0, 100_000).replace(/(?<=^|[,;|\t])"(?:[^"]|"")*"(?=[,;|\t]|$)/gm, 'x');
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: 200, skipEmptyLines: true });
    const widths = new Map<number, number>();
    for (const { length } of data) if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
    const split = data.filter(({ length }) => length > 1);
    // One column of numbers with commas in them, under a header that has none.
    const onlyNumbers = split.every((row) => /^\P{L}*\d,\d\P{L}*$/u.test(row.join(delimiter)));
    if (split.length * 3 < data.length || (onlyNumbers && split.length < data.length)) return 0;
    return Math.max(0, ...widths.values()) + split.length;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

function cellOf(written: string): Cell | undefined {
  const trimmed = written.trim();
  // `="007"` is how an export keeps Excel from dropping the zeros.
  const text = trimmed[0] === '=' ? trimmed.replace(/^="(.*)"$/, '$1') : trimmed;
  return text ? { text } : undefined;
}

/** A table that is copied from a chat comes between code fences. */
function isData({ cells }: Row): boolean {
  const first = cells[0] ?? cells.find(Boolean);
  return !!first && !(first.text[0] === '`' && /^```\w*$/.test(cells.map((cell) => cell?.text).join('')));
}

/** The rows of whole lines. `open` is the text of a last row whose quotation mark is not closed yet. */
interface Parsed {
  rows: Row[];
  nextLine: number;
  open: string;
}

/**
 * Cuts text whose quotation marks only ever stand around a whole cell on one line, several times faster than the library
 * parses it. Undefined for any other text.
 */
function splitPlain(text: string, delimiter: string, line: number): Parsed | undefined {
  const find = (wanted: string, from: number): number => {
    const at = text.indexOf(wanted, from);
    return at < 0 ? text.length : at;
  };
  const rows: Row[] = [];
  let [next, quote] = [-1, find('"', 0)];
  for (let start = 0; start < text.length;) {
    const lineEnd = find('\n', start);
    const cells: Row['cells'] = [];
    while (start <= lineEnd) {
      const quoted = quote === start;
      const close = quoted ? find('"', start + 1) : start;
      if (next < close) next = find(delimiter, close);
      const end = Math.min(next, lineEnd);
      if (quoted ? end !== close + 1 : quote < end) return undefined;
      cells.push(cellOf(quoted ? text.slice(start + 1, close) : text.slice(start, end)));
      start = end + 1;
      if (quoted) quote = find('"', start);
    }
    rows.push({ line: line++, cells });
  }
  return { rows, nextLine: line, open: '' };
}

const unclosed = (name: string, line: number): Unreadable =>
  new Unreadable(name, msg('documents.unclosedQuote', { line }), msg('documents.closeRemove'));

function parseQuoted(name: string, text: string, delimiter: string, line: number): Parsed {
  // Padding before an opening quote would make the quote part of the value.
  const tidy = text.includes(' "')
    ? text.replace(/"[^"]*(?:"|$(?!\n))|(?<=^|[,;|\t]) +(?=")/gm, (found) => (found[0] === '"' ? found : ''))
    : text;
  const rows: Row[] = [];
  let start = 0;
  Papa.parse<string[]>(tidy, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta: { cursor } }) {
      if (start === tidy.length || errors.some(({ code }) => code === 'MissingQuotes')) return;
      let lines = 0;
      for (let at = start; at < cursor; at = tidy.indexOf('\n', at) + 1) lines++;
      if (errors.length > 0 && lines > 1) throw unclosed(name, line);
      rows.push({ line, cells: data.map(cellOf) });
      line += lines;
      start = cursor;
    },
  });
  return { rows, nextLine: line, open: tidy.slice(start) };
}

/** Each piece is whole lines that end in `\n`, and gives one batch of rows. The first piece shows the delimiter. */
export function* readCsv(name: string, pieces: Iterable<string>): Generator<Row[]> {
  let delimiter: string | undefined;
  let parsed: Parsed = { rows: [], nextLine: 1, open: '' };
  for (const piece of pieces) {
    let text = parsed.open + piece;
    if (delimiter === undefined) {
      const declared = /^"?sep=(.)"?[,;\t]*(?=\n)/i.exec(text);
      delimiter = declared?.[1] ?? delimiterOf(text);
      text = text.slice(declared?.[0].length);
    }
    parsed = splitPlain(text, delimiter, parsed.nextLine) ?? parseQuoted(name, text, delimiter, parsed.nextLine);
    if (parsed.open.length > MAX_ROW_CHARS) break;
    yield parsed.rows.filter(isData);
  }
  if (parsed.open) throw unclosed(name, parsed.nextLine);
}
