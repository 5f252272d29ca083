import Papa from 'papaparse';
import { Unreadable } from '../limits';
import type { Sheet } from '../tables/sheet';

/** The comma comes last, since it also turns up in the numbers of files that use one of the others. */
const DELIMITERS = ['\t', ';', '|', ','];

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

/** `text` has `\n` for line ends. */
export function readCsv(name: string, text: string): Sheet {
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(text);
  const delimiter = declared?.[1] ?? delimiterOf(text);
  // Padding before an opening quote would make the quote part of the value.
  const tidy = text.replace(/"[^"]*"|(?<=^|[,;|\t]) +(?=")/gm, (found) => (found[0] === '"' ? found : ''));
  const rows: Sheet['rows'] = [];
  let line = 1;
  Papa.parse<string[]>(tidy, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      const breaks = data.reduce((sum, cell) => sum + (cell.match(/\n/g)?.length ?? 0), 0);
      if (errors.some(({ code }) => breaks > 0 || code === 'MissingQuotes'))
        throw new Unreadable(name, `has a quotation mark on line ${line} that is not closed`, 'Close or remove it.');
      const cells = data.map((cell) => {
        // `="007"` is how an export keeps Excel from dropping the zeros.
        const value = cell.trim().replace(/^="(.*)"$/, '$1');
        return value ? { text: value } : undefined;
      });
      // A table that is copied from a chat comes between code fences.
      const isFence = /^```\w*$/.test(data.join('').trim());
      if (cells.some(Boolean) && !isFence && !(declared && line === 1)) rows.push({ line, cells });
      line += 1 + breaks;
    },
  });
  return { rows };
}
