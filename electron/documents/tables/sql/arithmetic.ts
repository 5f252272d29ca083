/** Makes SQLite's arithmetic come out as on paper. */
import type { Column } from '../table';
import { closing, is, type Token } from './tokens';

/** What a query calculates with: the most decimals of any input, and how large a sum of them can get. */
export interface Precision {
  scale: number;
  magnitude: number;
}

const FLOAT_DIGITS = 15;
const MAX_DECIMALS = 10;

export function precisionOf(columns: Column[], tokens: Token[]): Precision {
  const literals = tokens.filter(({ kind }) => kind === 'number').map(({ text }) => text);
  const scaleOf = (text: string): number => {
    const [digits = '', exponent = 0] = text.split(/e/i);
    return (digits.split('.')[1]?.length ?? 0) - Number(exponent);
  };
  return {
    scale: Math.max(0, ...columns.map(({ scale }) => scale), ...literals.map(scaleOf)),
    magnitude: Math.max(0, ...columns.map(({ magnitude }) => magnitude), ...literals.map(Number)),
  };
}

/**
 * The decimal that a float stands for. Rounding to 15 digits is not enough: 1250.10 - 1250 has the error of its inputs,
 * and is 0.0999999999999091 even then. So a shorter decimal is taken if it lies within that error.
 */
export function withoutNoise(value: number, { scale, magnitude }: Precision): number {
  if (!Number.isFinite(value) || Number.isInteger(value)) return value;
  for (let decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
    const near = Number(value.toFixed(decimals));
    const error = Math.min(magnitude * 10 ** -FLOAT_DIGITS, 10 ** -(Math.max(decimals, scale, 2) + 3));
    if (Math.abs(value - near) <= error) return near + 0;
  }
  return Number(value.toPrecision(FLOAT_DIGITS));
}

/** The index of the last token of the call that starts at `at`, with its FILTER and OVER. */
function endOfCall(tokens: Token[], at: number): number {
  let end = closing(tokens, at + 1);
  if (is(tokens[end + 1], 'FILTER') && is(tokens[end + 2], '(')) end = closing(tokens, end + 2);
  if (!is(tokens[end + 1], 'OVER') || !tokens[end + 2] || is(tokens[end + 2], ',', ')', 'FROM')) return end;
  return is(tokens[end + 2], '(') ? closing(tokens, end + 2) : end + 2;
}

/**
 * No division truncates, and each sum goes through the function `exact`, so that `HAVING sum(x) = 0.3` holds. SQLite
 * adds floats with compensation, so a sum of any length is near enough for that function.
 */
export function exactly(tokens: Token[]): Token[] {
  const changed = tokens.map((token) => ({ ...token }));
  tokens.forEach((token, at) => {
    if (is(token, '/')) changed[at]!.text = '*1.0/';
    if (!is(token, 'SUM', 'TOTAL', 'AVG') || !is(tokens[at + 1], '(')) return;
    const end = endOfCall(tokens, at);
    // `WITH total(n) AS (…)` defines a table.
    if (is(tokens[end + 1], 'AS') && is(tokens[end + 2], '(', 'NOT', 'MATERIALIZED')) return;
    changed[at]!.text = `exact(${token.text}`;
    changed[end]!.text += ')';
  });
  return changed;
}
