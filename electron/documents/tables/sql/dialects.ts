/** Models have learnt their dates from other databases. What those write is put as SQLite has it. */
import { closing, is, sqlOf, tokensOf, type Token } from './tokens';

const PARTS: Record<string, string> = { YEAR: '%Y', MONTH: '%m', DAY: '%d', HOUR: '%H', MINUTE: '%M', DOW: '%w' };
const STARTS: Record<string, string> = { YEAR: '%Y-01-01', MONTH: '%Y-%m-01', DAY: '%Y-%m-%d' };

/** For a call of the function `name`, if SQLite lacks it. */
function inSqlite(name: Token, inside: Token[]): string | undefined {
  const [unit, mark, ...rest] = inside;
  const part = (of: Token | undefined, date: Token[]): string | undefined => {
    const format = PARTS[of?.value.toUpperCase() ?? ''];
    return format && `CAST(strftime('${format}', ${sqlOf(date).trim()}) AS INTEGER)`;
  };
  if ((is(name, 'EXTRACT') && is(mark, 'FROM')) || (is(name, 'DATE_PART') && is(mark, ','))) return part(unit, rest);
  const start = is(name, 'DATE_TRUNC') && is(mark, ',') && STARTS[unit?.value.toUpperCase() ?? ''];
  if (start) return `strftime('${start}', ${sqlOf(rest).trim()})`;
  return is(name, 'YEAR', 'MONTH', 'DAY') ? part(name, inside) : undefined;
}

export function withSqliteDates(tokens: Token[]): Token[] {
  const all = [...tokens];
  // From the end, so that a call inside another is done first.
  for (let at = all.length - 2; at >= 0; at--) {
    const name = all[at]!;
    if (!is(name, 'EXTRACT', 'DATE_PART', 'DATE_TRUNC', 'YEAR', 'MONTH', 'DAY') || !is(all[at + 1], '(')) continue;
    const end = closing(all, at + 1);
    const namesTable = is(all[end + 1], 'AS') && is(all[end + 2], '(');
    const sql = is(all[end], ')') && !namesTable && inSqlite(name, all.slice(at + 2, end));
    if (sql) all.splice(at, end + 1 - at, ...tokensOf(name.before + sql));
  }
  return all;
}
