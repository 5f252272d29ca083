/** The fields of one file. The model copies them on a clean page, and code holds each against the file. */
import { msg, withCodes } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import type { ResultCell } from '../../shared/products';
import { withoutMarks } from '../../shared/reading-marks';
import type { JsonSchema } from '../../shared/schema';
import { clip, stems, words } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { valuesAmong } from '../../shared/values/value';
import { Dialogue } from '../requests/dialogue';
import { objectOf } from '../requests/structured';
import { isSmall } from '../tool-mode';
import type { Turn } from '../turn';
import { withLabels, withoutCapitals } from './labelled-values';
import { locate, valuesIn } from './locate';
import type { Meanings } from './column-meanings';
import { formatAmount } from './totals';

export interface Wanted {
  fields: string[];
  meanings?: Meanings;
  only?: string;
  categories?: string[];
}

/** The model's replies. */
export interface Copied {
  values: JsonObject;
  isOther?: boolean;
  category?: string;
}

const MAX_VALUE_CHARS = 200;
const TOKENS_PER_FIELD = 80;
const GIST_TOKENS = 45;
const NONE = 'none of these';

const VALUE: JsonSchema = { anyOf: [{ type: 'string', maxLength: MAX_VALUE_CHARS }, { type: 'null' }] };

export const textOfSources = (sources: Source[]): string =>
  withoutMarks(sources.map(({ text }) => text).join('\n')).trim();

/** The values in a reply of lines such as "Total: 12". */
function valuesOf(reply: string, fields: string[]): JsonObject {
  const keyOf = (text: string): string => words(text.replace(/^\W*\d+[.)]/, '')).join(' ');
  const isOf = (key: string, field: string): boolean =>
    [key, key.replace(/\([^()]*\)\s*$/, '')].some((one) => keyOf(one) === keyOf(field));
  const pairs = reply.split('\n').flatMap((line) => {
    const [, key, value] = /^([^:]+):(.*)$/.exec(line.replaceAll('*', '')) ?? [];
    return key && value ? [[key, value.trim()] as const] : [];
  });
  return Object.fromEntries(fields.map((field) => [field, pairs.find(([key]) => isOf(key, field))?.[1] ?? null]));
}

async function askFor(page: Dialogue, { fields, meanings }: Wanted): Promise<JsonObject> {
  const named = fields.map((field) => (meanings?.[field] ? `${field} (${meanings[field]})` : field));
  const prompt = `What are these: ${named.join(', ')}? Answer with one short line for each, as "${fields[0]}: …", and nothing else.`;
  return valuesOf((await page.draft(prompt, fields.length * TOKENS_PER_FIELD)).text, fields);
}

/** A clean page with the text on it. */
export function pageWith(turn: Turn, text: string): Dialogue {
  const page = Dialogue.blank(turn);
  page.tell(`Document:\n"""\n${isSmall(turn.info) ? withoutCapitals(withLabels(text)) : withLabels(text)}\n"""`);
  return page;
}

/** In words first, since in a form a small model takes whatever comes first in the text. The form is for what that leaves open. */
export async function readFields(page: Dialogue, sources: Source[], wanted: Wanted): Promise<JsonObject> {
  const { fields } = wanted;
  const tokens = fields.length * TOKENS_PER_FIELD;
  const values = await askFor(page, wanted);
  const open = fields.filter((field) => !cellFor(field, values[field], sources).text);
  if (open.length === 0) return values;
  const again = `Copy these from the document, exactly as they are written there: ${open.join(', ')}. Reply in JSON, with null for what it does not say.`;
  return {
    ...values,
    ...(await page.ask(again, objectOf(Object.fromEntries(open.map((field) => [field, VALUE]))), tokens)),
  };
}

/** A small model may call a file an invoice and then deny that it is one. */
function isNamedAlike(one: string, other: string): boolean {
  const [few = [], more = []] = [one, other]
    .map((name) => stems(name).filter(({ length }) => length > 3))
    .sort((a, b) => a.length - b.length);
  return few.length > 0 && few.every((stem) => more.includes(stem));
}

export async function copyFrom(turn: Turn, sources: Source[], wanted: Wanted): Promise<Copied> {
  const { fields, only, categories } = wanted;
  const page = pageWith(turn, textOfSources(sources));
  // Having said what it reads, a small model takes fewer values from the wrong place.
  if (isSmall(turn.info) && fields.length > 0)
    await page.draft('Say in one sentence what this document is, who issued it, to whom and when.', GIST_TOKENS);
  const copied: Copied = { values: fields.length > 0 ? await readFields(page, sources, wanted) : {} };
  if (only) {
    const kind = await page.ask(
      `What kind of document is this? Is it ${only}?`,
      objectOf({ kind: { type: 'string', maxLength: 40 }, matches: { type: 'boolean' } }),
    );
    if (kind?.matches === false && !isNamedAlike(String(kind.kind), only)) return { ...copied, isOther: true };
  }
  if (categories) {
    const choice = await page.ask(
      `What is this document about? Where does it belong: ${categories.join(', ')}, or ${NONE}?`,
      objectOf({ about: { type: 'string', maxLength: 60 }, belongs: { enum: [...categories, NONE] } }),
    );
    copied.category = categories.find((one) => one === choice?.belongs);
  }
  return copied;
}

/** Dates are written year first, and amounts with a point, whichever way their file has them. */
function tidy(text: string, sources: Source[]): string {
  const value = valuesAmong(valuesIn(sources))(text);
  if (!value) return text;
  if ('date' in value) return value.date;
  return value.unit || value.number.scale > 0 ? formatAmount(value.number, value.unit) : text;
}

export function cellFor(field: string, value: unknown, sources: Source[]): ResultCell {
  const copied = typeof value === 'string' ? value.trim() : '';
  if (!copied) return { text: '', ...withCodes({ doubt: msg('jobs.notFound') }) };
  const found = locate(copied, sources, field);
  if (!found) return { text: '', ...withCodes({ doubt: msg('jobs.modelReadNotFile', { copied: clip(copied, 60) }) }) };
  const isUnsure = found.source.text?.includes(`${found.text}(?)`);
  return {
    text: tidy(found.text, sources),
    source: found.source,
    ...(isUnsure && withCodes({ doubt: msg('jobs.scanUnclear') })),
  };
}
