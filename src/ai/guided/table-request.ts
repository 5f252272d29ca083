/** Turns a question about a table into a query, from the table's own columns and values. English or Spanish. */
import { escapeRegExp, fold, stems, words } from '../../shared/text';
import { lacksYear, periodsIn } from './periods';

export interface Column {
  name: string;
  type: 'number' | 'date' | 'text';
  values?: string[];
}

export interface Sheet {
  name?: string;
  rows: number;
  columns: Column[];
}

export interface Condition {
  column: string;
  op: string;
  value: string;
}

export type Operation = 'sum' | 'count' | 'average' | 'min' | 'max';

const OPERATIONS: [Operation, RegExp][] = [
  ['average', /\b(average|the mean|avg|promedio|la media)\b/],
  ['max', /\b(max|maximum|highest|largest|biggest|most expensive|maximo|mas (alto|caro))\b/],
  ['min', /\b(min|minimum|lowest|smallest|cheapest|minimo|mas (bajo|barato))\b/],
  ['count', /\b(how many|count|(the|total) number of|cuant[oa]s)\b/],
  [
    'sum',
    /\b(sum|totals?|totall?ed|add (up|together)|add .+ (up|together)(?= $)|altogether|how much|suma|sumar?n?|cuanto)\b/,
  ],
];
const COMPARISONS: [string, string][] = [
  ['>=', 'at least|al menos'],
  ['<=', 'at most|up to|como maximo'],
  ['>', 'over|above|more than|greater than|larger than|higher than|mas de|mayor(?:es)? (?:que|de|a)'],
  ['<', 'under|below|less than|fewer than|lower than|menos de|menor(?:es)? (?:que|de|a)'],
];
const NEGATION = /\b(not|except|excluding|without|other than|apart from|outside|excepto|sin|no)( \w{1,4}){0,2} $/;

const plain = (text: string): string => ` ${words(text).join(' ')} `;

export function operationIn(question: string): Operation | undefined {
  const text = plain(question).replace(' como maximo ', ' ');
  return OPERATIONS.find(([, pattern]) => pattern.test(text))?.[0];
}

/** "Add up the amounts" adds nothing to a file, though a small model takes it so. */
export function ordersArithmetic(request: string): boolean {
  const order =
    /^ (\w+ ){0,3}?(add (up(?! to )|together)|add (the|all|my|them) ((?!to ).)*(up|together) $)|^ (please |can you )?(sum|total|count|average|suma) /;
  return !/["“]/.test(request) && order.test(plain(request));
}

/** The columns whose names the text uses most fully. */
export function namedColumns(columns: Column[], text: string): Column[] {
  const said = stems(text);
  const share = ({ name }: Column): number => {
    const hits = stems(name).filter((stem) => stem.length > 2 && said.includes(stem)).length;
    return hits + hits / Math.max(1, stems(name).length);
  };
  const best = Math.max(...columns.map(share));
  return best > 0 ? columns.filter((column) => share(column) === best) : [];
}

/** The values of text columns that the question has. One inside a longer one doesn't count. */
export function valuesIn({ columns }: Sheet, question: string): Condition[] {
  let text = ` ${stems(question).join(' ')} `;
  const candidates = columns
    .flatMap(({ name, values = [] }) =>
      values.map((value) => ({ column: name, value, key: ` ${stems(value).join(' ')} ` })),
    )
    .filter(
      ({ key, value }) =>
        key.trim().length > 2 ||
        (key.trim().length > 1 &&
          new RegExp(`\\b${escapeRegExp(value)}\\b`).test(question) &&
          /^\P{Ll}+$/u.test(value)),
    )
    .filter(({ value }) => !operationIn(value) || words(value).length > 1)
    .sort((a, b) => b.key.length - a.key.length);
  return candidates.flatMap(({ column, value, key }) => {
    const at = text.indexOf(key);
    if (at < 0) return [];
    const before = plain(
      words(question)
        .slice(0, text.slice(0, at).split(' ').length - 1)
        .join(' '),
    );
    text = text.replace(key, key.replace(/\S+/g, '_'));
    return [{ column, op: NEGATION.test(before) ? '!=' : '=', value }];
  });
}

function comparisonsIn(question: string, numbers: Column[], measured: Column | undefined): Condition[] {
  return COMPARISONS.flatMap(([op, phrases]) => {
    const match = new RegExp(String.raw`\b(?:${phrases}) [$€£]?(-?\d(?:[\d.,]*\d)?)`).exec(fold(question));
    if (!match) return [];
    const near = fold(question).slice(Math.max(0, match.index - 25), match.index + match[0].length + 15);
    const column = namedColumns(numbers, near)[0] ?? measured ?? (numbers.length === 1 ? numbers[0] : undefined);
    return column ? [{ column: column.name, op, value: match[1] ?? '' }] : [];
  });
}

/** The date column, if the question names a month without its year. */
export function columnLackingYear({ columns }: Sheet, question: string): Column | undefined {
  return lacksYear(question) ? columns.find(({ type }) => type === 'date') : undefined;
}

/** The conditions for each period that the question names, on the column of years or else of dates. */
function periodConditions({ columns }: Sheet, question: string, defaultYear: string | undefined): Condition[][] {
  const years = columns.find(({ name }) => /^(year|ano)$/.test(fold(name)));
  const dates = columns.find(({ type }) => type === 'date');
  const column = (dates ?? years)?.name;
  const periods = column ? periodsIn(question, defaultYear) : [];
  if (!column || periods.length === 0) return [[]];
  const bound = (op: string, month: number | undefined, round: (year: number) => number): Condition[] => {
    if (month === undefined) return [];
    const day = new Date(Date.UTC(Math.floor(month / 12), month % 12)).toISOString().slice(0, 10);
    return [{ column, op, value: dates ? day : String(round(month / 12)) }];
  };
  return periods.map(({ from, until }) => [...bound('>=', from, Math.floor), ...bound('<', until, Math.ceil)]);
}

/** One set of conditions for each query. Two values of one column can't both hold, so each gets a query of its own. */
export function conditionsIn(
  sheet: Sheet,
  question: string,
  measured: Column | undefined,
  defaultYear?: string,
): Condition[][] {
  const values = valuesIn(sheet, question);
  const rivals = values.filter((one) =>
    values.some((other) => other !== one && other.column === one.column && other.op === '=' && one.op === '='),
  );
  const numbers = sheet.columns.filter(({ type }) => type === 'number');
  const common = [...values.filter((one) => !rivals.includes(one)), ...comparisonsIn(question, numbers, measured)];
  const rest = values.reduce((text, { value }) => text.replace(plain(value), ' '), plain(question));
  return (rivals.length > 0 ? rivals.map((rival) => [rival, ...common]) : [common]).flatMap((conditions) =>
    periodConditions(sheet, rest, defaultYear).map((period) => [...conditions, ...period]),
  );
}

export function groupIn({ columns }: Sheet, question: string): Column | undefined {
  const after = / (?:by|per|each|every|por|cada) (.+)/.exec(plain(question))?.[1]?.split(' ').slice(0, 2).join(' ');
  return after
    ? namedColumns(
        columns.filter(({ type }) => type !== 'number'),
        after,
      )[0]
    : undefined;
}
