/** One cell of a workbook, as it is shown and as it is calculated with. */
import { SSF, type CellObject } from '@e965/xlsx';
import type { Cell } from '../../sheets/sheet';
import { comment, marked, spellOut, type Look } from '../../marks';
import { all, attribute, child, parseXml } from '../xml';
import { textContent } from 'domutils';

const DAY_MS = 86_400_000;
const CURRENCY = /\[\$([^\]-]+)|"\s*([A-Z]{3}|[A-Z]{0,2}\p{Sc}|[Kk]r\.?|Fr\.|zł|Kč|Ft|円|元)\s*"|(?<!\[|_)(\p{Sc})/u;

/** A number format without its literal text, colours and padding. */
const codesOf = (format: string): string =>
  format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|standard/gi, '').toLowerCase();

function formatted(format: string, value: number, date1904: boolean): string | undefined {
  try {
    return (SSF.format(format, value, { date1904 }) as string).trim().replace(/\s+/g, ' ') || undefined;
  } catch {
    return undefined;
  }
}

/** The order of day and month depends on the reader's country, so a date is always year first. */
function dateOf(value: number, date1904: boolean): string {
  // Excel counts a 29 February 1900.
  const epoch = date1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1900, 0, 1) - (value < 60 ? 1 : 2) * DAY_MS;
  const time = new Date(epoch + Math.round(value * 86_400) * 1000).toISOString();
  return `${time.slice(0, 10)} ${time.slice(11, 19)}`.replace(/ 00:00:00$|:00$/, '');
}

function clockOf(days: number): string {
  const seconds = Math.round(Math.abs(days) * 86_400);
  const clock = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (
    (days < 0 ? '-' : '') +
    clock
      .map((part) => String(part).padStart(2, '0'))
      .join(':')
      .replace(/:00$/, '')
  );
}

function numberCell(value: number, format: string, date1904: boolean): Cell {
  const codes = codesOf(format);
  const shown = codes.trim() ? formatted(format, value, date1904) : undefined;
  const isDate = /[dy]|mmm|^\W*m+\W*$|[วดป]/.test(codes) && value >= 0 && value < 2e6;
  // A format such as "mmm yy" or "dddd" shows something else than the day.
  if (isDate) return { text: dateOf(value, date1904), ...(!/(?<!d)dd?(?!d)|ว/.test(codes) && { shown }) };
  if (/\[[hms]+\]/.test(codes)) return { text: clockOf(value), ...(!codes.includes('[h') && { shown }) };
  if (/h|ss|[ชนท]/.test(codes)) return { text: clockOf(value < 0 ? value : value % 1) };

  const percent = codes.includes('%');
  // Excel shows 15 digits; the rest is the noise of binary fractions.
  let text = String(Number((percent ? value * 100 : value).toPrecision(Number.isSafeInteger(value) ? 17 : 15)));
  const places = /0\.(0+)(?!.*e)/.exec(codes)?.[1]?.length ?? 0;
  if (/^-?\d{1,12}(\.\d+)?$/.test(text) && (text.split('.')[1]?.length ?? 0) < places && places < 7)
    text = Number(text).toFixed(places);
  if (/^0+$/.test(codes) && value >= 0) text = text.padStart(codes.length, '0');
  const currency = CURRENCY.exec(format)?.slice(1).find(Boolean);
  const isLiteral = !codes.trim() && /"/.test(format);
  return {
    text: percent ? `${text}%` : currency ? `${text} ${currency}` : text,
    shown: isLiteral ? formatted(format, value, date1904) : shown,
    stored: true,
  };
}

/** Text of which a part is raised or struck out. */
function richText(xml: string): string {
  const runs = all(parseXml(`<cell>${xml}</cell>`), 'r').map((run) => {
    const [align, strike] = [attribute(child(run, 'rPr', 'vertAlign'), 'val'), child(run, 'rPr', 'strike')];
    const isStruck = strike && !/^(0|false)$/.test(attribute(strike, 'val') ?? '');
    const look: Look | undefined = isStruck
      ? 'struck'
      : align === 'superscript'
        ? 'raised'
        : align === 'subscript'
          ? 'lowered'
          : undefined;
    const text = textContent(child(run, 't') ?? []);
    return look ? marked(look, text) : text;
  });
  return spellOut(runs.join(''));
}

function valueOf({ t: type, v: value, f: formula, z: format, w: shown, r: rich }: CellObject, date1904: boolean): Cell {
  if (value === undefined || type === 'z')
    return { text: formula ? `=${formula} (not calculated)` : type === 'e' ? (shown ?? '') : '' };
  if (type === 'b') return { text: value ? 'TRUE' : 'FALSE' };
  if (type === 'e') return { text: shown ?? '#ERROR' };
  if (typeof value === 'number')
    return Number.isFinite(value) ? numberCell(value, String(format ?? ''), date1904) : { text: '' };
  const text =
    typeof rich === 'string' && /vertAlign|strike/.test(rich) && /<(\w+:)?r>/.test(rich)
      ? richText(rich)
      : String(value);
  return { text: text.trim() };
}

export function cellOf(source: CellObject, date1904: boolean, isStruck: boolean): Cell | undefined {
  const cell = valueOf(source, date1904);
  const note = source.c
    ?.map(({ t: text = '', a: author = '' }) =>
      comment(text, /^(SheetJ[S5]|tc=)/.test(author) || text.startsWith(author) ? '' : author),
    )
    .join('');
  if (!cell.text) return note ? { text: note.trim() } : undefined;
  return {
    ...(isStruck ? { text: spellOut(marked('struck', cell.shown ?? cell.text)) } : cell),
    ...(note && { note }),
  };
}
