import type { Decimal } from './decimal';

export type DecimalMark = '.' | ',';

/**
 * A number's value under each decimal mark that makes sense of it. `1.234` has two, and `1.5` one. Libraries need to
 * be told the locale, which a file doesn't say.
 */
export interface WrittenNumber extends Partial<Record<DecimalMark, Decimal>> {
  /** A currency or `%`. */
  unit?: string;
}

const CODES = Intl.supportedValuesOf('currency').join('|');
const UNIT = new RegExp(
  `[A-Z]{0,2}\\p{Sc}|%|(?<![A-Za-z])(?:${CODES}|[Kk]r\\.?|Fr\\.|Rs\\.?|zł|Kč|Ft|円|元)(?![A-Za-z])`,
  'u',
);
/** Groups of three, or of two as in India. */
const shape = (group: string, mark: string): RegExp =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}(?:[${group}]\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3})(?:[${mark}](\\d*))?(?:e([+-]?\\d{1,3}))?$`,
    'i',
  );
const SHAPES = { '.': shape(", '", '.'), ',': shape(". '", ',') };

/** Reads `1,234.50`, `1.234,50 €`, `1 234`, `(12)`, `12-`, `15%` and `1.2E+3`. */
export function readNumber(written: string): WrittenNumber | undefined {
  // No currency has four letters, and a raised digit is a power or a note's mark.
  if (written.length > 60 || /[a-z]{4}|[²³¹⁰-₎]/i.test(written)) return undefined;
  const plain = /^[\d.,-]+$/.test(written);
  const text = plain
    ? written
    : written
        .normalize('NFKC')
        .replace(/[−–]/g, '-')
        .replaceAll('’', "'")
        .replace(/^'|\p{Cf}/gu, '');
  if (!/\d/.test(text)) return undefined;
  const unit = plain ? undefined : UNIT.exec(text)?.[0];
  const signed = (unit ? text.replace(unit, '') : text).trim().replace(/[.,]--?$/, '');
  const negative = /^(?:-(.*)|(.*)-|\((.*)\))$/.exec(signed);
  const digits = (negative?.[1] ?? negative?.[2] ?? negative?.[3] ?? signed.replace(/^\+/, '')).trim();
  const number: WrittenNumber = { unit };
  for (const mark of ['.', ','] as const) {
    const [matched, whole = '', fraction = '', exponent = '0'] = SHAPES[mark].exec(digits) ?? [];
    if (!matched || !(whole || fraction)) continue;
    const scale = fraction.length - Number(exponent);
    const units = BigInt(whole.replace(/\D/g, '') + fraction + '0'.repeat(Math.max(0, -scale)));
    number[mark] = { units: negative ? -units : units, scale: Math.max(0, scale) };
  }
  return number['.'] || number[','] ? number : undefined;
}
