/** What code puts right in a small model's query. */
import { quoteName } from '../../../shared/sql';
import { baseName, fold, words } from '../../../shared/text';
import { areNames, columnsOf, shortTable } from '../../context/records';

const TABLE_NAME = /(?<=\b(?:FROM|JOIN)\s+)[^\s(),;]+/giu;

/** By the first word of its name, which is often all that a model writes. */
export function namesTable(sql: string, path: string): boolean {
  const firstOf = (name: string): string | undefined => words(name.replaceAll('_', ' '))[0];
  return !!sql.match(TABLE_NAME)?.some((name) => firstOf(name) === firstOf(baseName(path)));
}

/**
 * A model shortens `Timetable_autumn` to `timetable`, and lengthens `Stock` to `TableStock`. Of several that fit, it
 * means the `likeliest`, which its plan names.
 */
export function withWholeNames(sql: string, names: string[], likeliest: string[]): string {
  return sql.replace(TABLE_NAME, (written) => {
    const holds = (long: string, short: string): boolean =>
      ` ${words(long).join(' ')} `.includes(` ${words(short).join(' ')} `);
    const fitting = names.filter((name) => holds(name, written) || holds(written, name));
    const [meant, ...others] = fitting.length > 1 ? fitting.filter((name) => likeliest.includes(name)) : fitting;
    if (!meant || others.length > 0 || fitting.some((name) => fold(name) === fold(written))) return written;
    const isOwn = new RegExp(`\\b${written}(\\s+AS\\s*\\(|\\.)`, 'iu').test(sql);
    return isOwn ? written : `"${meant}"`;
  });
}

const TEXT = "'(?:[^']|'')*'";
const TEST = String.raw`\s*(?:=|LIKE)\s*(?:${TEXT}|[\d.]+)`;
/** Tests of one column that are joined by OR. A text is matched too, so that nothing inside one is. */
const CHOICES = new RegExp(
  String.raw`${TEXT}|(?<=\b(WHERE|AND)\s+)([\p{L}\p{N}_.]+|"[^"]+")${TEST}(?:\s+OR\s+\2${TEST})+(?=(\s+AND\b)?)(?=[\s;)]|$)`,
  'giu',
);

/** A model writes `year = 2025 AND shop = 'a' OR shop = 'b'`, and gets the second shop's rows of every year. */
export function withChoicesBracketed(sql: string): string {
  return sql.replace(CHOICES, (run, before?: string, column?: string, after?: string) => {
    const isMixed = !!after || before?.toUpperCase() === 'AND';
    // In `a = 1 AND b = 1 OR b = 2 AND a = 2`, the OR stands between two pairs.
    const isBetweenPairs = !!after && before?.toUpperCase() === 'AND';
    return column && isMixed && !isBetweenPairs ? `(${run})` : run;
  });
}

/** A day that a query asks for, and that stands in the `samples` while the message has no such number. */
export function copiedDayIn(sql: string, samples: string, message: string): string | undefined {
  const figures = (message.match(/\d+/g) ?? []).map(Number);
  const days = sql.match(/(?<=[^<>!]=\s*')\d{4}-\d\d-\d\d(?=')/g) ?? [];
  return days.find((day) => samples.includes(day) && !figures.includes(Number(day.slice(-2))));
}

export interface Joinable {
  /** In SQL. */
  name: string;
  text: string;
}

const MIN_SHARED = 2;

/** The columns by which each row of one short table finds a single row of another. */
function keysOf(own: string, other: string): [own: string, other: string] | undefined {
  const [left, right] = [shortTable(own), shortTable(other)];
  if (!left || !right) return undefined;
  const others = columnsOf(right);
  for (const [at, cells] of columnsOf(left).entries())
    for (const [place, names] of others.entries()) {
      const shared = new Set(cells.filter((cell) => names.includes(cell))).size;
      if (areNames(names) && shared >= Math.max(MIN_SHARED, new Set(cells).size / 2))
        return [left.header[at]!, right.header[place]!];
    }
  return undefined;
}

/** A model takes columns from two tables, and names only one. This is its query with the other joined, if one fits. */
export function withJoin(sql: string, tables: Joinable[]): string | undefined {
  const from = /\bFROM\s+"?([^\s"(),;]+)"?(?=\s+(?:WHERE|GROUP|ORDER|LIMIT)\b|\s*;?\s*$)/iu.exec(sql);
  const own = tables.find(({ name }) => fold(name) === fold(from?.[1] ?? ''));
  if (!from || !own || from.index !== sql.search(/\bFROM\b/i)) return undefined;
  for (const other of tables) {
    const [mine, theirs] = (other !== own && keysOf(own.text, other.text)) || [];
    if (!mine || !theirs) continue;
    const [left, right] = [quoteName(own.name), quoteName(other.name)];
    const on =
      mine === theirs ? `USING (${quoteName(mine)})` : `ON ${left}.${quoteName(mine)} = ${right}.${quoteName(theirs)}`;
    return `${sql.slice(0, from.index)}FROM ${left} LEFT JOIN ${right} ${on}${sql.slice(from.index + from[0].length)}`;
  }
  return undefined;
}
