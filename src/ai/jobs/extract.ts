/** The fields of one file. The model copies them on a clean page, and code holds each against the file. */
import type { JsonObject } from '../../shared/json';
import type { ResultCell } from '../../shared/products';
import { withoutMarks } from '../../shared/reading-marks';
import { clip } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { valuesAmong } from '../../shared/values/value';
import { Dialogue, type Example } from '../decode/constrained/dialogue';
import { objectOf } from '../decode/structured';
import type { Turn } from '../turn';
import { locate, valuesIn } from './locate';
import { formatAmount } from './totals';

export interface Wanted {
  fields: string[];
  only?: string;
  categories?: string[];
}

/** The model's replies. */
export interface Copied {
  values: JsonObject;
  /** Its second reading of the fields that it had to choose among several. */
  again: JsonObject;
  isOther?: boolean;
  category?: string;
}

const MAX_VALUE_CHARS = 200;
const TOKENS_PER_FIELD = 120;
const NONE = 'none of these';

const promptFor = (text: string, fields: string[]): string =>
  `Document:\n"""\n${text}\n"""\nCopy these from the document, exactly as they are written there: ${fields.join(', ')}. Give null for what it does not say.`;

const EXAMPLES: Example[] = [
  [
    promptFor(
      'Tenancy agreement\nBetween Ms L. Ott (tenant) and Mill Homes Ltd\nSigned: 2 May 2024 | Moving in: 1 June 2024\nDeposit | 1,500.00\nRent per month | 750.00',
      ['Landlord', 'Start', 'Rent', 'Pets'],
    ),
    { Landlord: 'Mill Homes Ltd', Start: '1 June 2024', Rent: '750.00', Pets: null },
  ],
];

export const textIn = (sources: Source[]): string => withoutMarks(sources.map(({ text }) => text).join('\n')).trim();

export async function copyFrom(turn: Turn, text: string, { fields, only, categories }: Wanted): Promise<Copied> {
  const page = Dialogue.blank(turn, EXAMPLES);
  const form = objectOf(
    Object.fromEntries(
      fields.map((field) => [field, { anyOf: [{ type: 'string', maxLength: MAX_VALUE_CHARS }, { type: 'null' }] }]),
    ),
  );
  const copied: Copied = { values: {}, again: {} };
  if (fields.length > 0)
    copied.values = (await page.ask(promptFor(text, fields), form, fields.length * TOKENS_PER_FIELD)) ?? {};
  else page.tell(`Document:\n"""\n${text}\n"""`);
  if (only) {
    const kind = await page.ask(
      `What kind of document is this? Is it ${only}?`,
      objectOf({ kind: { type: 'string', maxLength: 40 }, matches: { type: 'boolean' } }),
    );
    if (kind?.matches === false) return { ...copied, isOther: true };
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

export function cellFor(field: string, { values, again }: Copied, sources: Source[]): ResultCell {
  const copied = typeof values[field] === 'string' ? values[field].trim() : '';
  if (!copied) return { text: '', doubt: 'not found' };
  const found = locate(copied, sources, field);
  if (!found) return { text: '', doubt: `the model read "${clip(copied, 60)}", which is not in the file` };
  const text = tidy(found.text, sources);
  const rival = typeof again[field] === 'string' ? locate(again[field], sources) : undefined;
  const other = rival && tidy(rival.text, sources);
  const isUnsure = found.source.text?.includes(`${found.text}(?)`);
  const doubt =
    other && !other.includes(text) && !text.includes(other)
      ? `it may be "${clip(other, 60)}"`
      : isUnsure
        ? 'the scan is unclear'
        : undefined;
  return { text, source: found.source, ...(doubt && { doubt }) };
}
