/** Turns what was typed in a slot into a value of the type that the tool's schema asks for. */
import { msg, type Msg } from '../../shared/i18n';
import { typesOf, type JsonSchema } from '../../shared/schema';
import type { SlotRule } from '../../shared/shortcuts';
import { fold, words } from '../../shared/text';
import { isoDay, parsePeriod } from './dates';
import { keyOf } from './tokens';
import { doubtAbout, doubtAboutName, withoutArticle, wordsIn } from './wording';

/** `narrow`: not just any text would have done. A doubt completes a sentence about the text. */
export type SlotValue = { value: unknown; narrow: boolean } | { doubt: Msg };

export interface Target {
  parameter: string;
  schema: JsonSchema;
  rule: SlotRule;
  now: Date;
}

const QUOTED = /^(?:"([^"]+)"|'([^']+)'|“([^”]+)”|‘([^’]+)’|«([^»]+)»|`([^`]+)`)$/;
const NUMBER_WORDS = [
  'zero one two three four five six seven eight nine ten eleven twelve',
  'cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce',
].map((list) => list.split(' '));

const narrow = (value: unknown): SlotValue => ({ value, narrow: true });

function numberFrom(typed: string, mustBeWhole: boolean): SlotValue {
  const spelled = Math.max(...NUMBER_WORDS.map((list) => list.indexOf(fold(typed))));
  if (spelled >= 0) return narrow(spelled);
  const text = typed
    .normalize('NFKC')
    .replace(/^[#$€£]\s?|\s?[$€£]$/g, '')
    .replace('−', '-');
  if (!mustBeWhole && /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(text))
    return { doubt: msg('shortcuts.couldDecimalsThousands') };
  const [, mark] = /^[-+]?[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/.exec(text) ?? [];
  const plain = (mark ? text.replaceAll(mark, '') : text).replace(',', '.');
  const value = /^[-+]?(\d+|\d*\.\d+)$/.test(plain) ? Number(plain) : NaN;
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return { doubt: msg('shortcuts.tooLargeNumber') };
  if (mustBeWhole ? Number.isInteger(value) : !Number.isNaN(value)) return narrow(value);
  return { doubt: mustBeWhole ? msg('shortcuts.notWholeNumber') : msg('shortcuts.notNumber') };
}

function isDate({ parameter, schema, rule }: Target): boolean {
  if (rule.type) return rule.type === 'date' || rule.type === 'past';
  const formats = [schema, ...(schema.anyOf ?? [])].map(({ format }) => String(format));
  return (
    formats.some((format) => format.startsWith('date')) ||
    /YYYY-MM-DD/i.test(schema.description ?? '') ||
    (typesOf(schema).includes('string') &&
      /^(date|fecha)( (from|to|desde|hasta))?$| date$/.test(words(parameter).join(' ')))
  );
}

/** A parameter that starts or ends a range takes that end of "March" or "last week". */
async function dateFrom(text: string, { parameter, schema, rule, now }: Target): Promise<SlotValue> {
  const period = await parsePeriod(text, now, rule.type === 'past');
  if ('doubt' in period) return period;
  const named = (pattern: RegExp): boolean => words(parameter).some((word) => pattern.test(word));
  const isEnd = named(/^(to|end|until|max|hasta|fin)$/);
  if (period.first < period.last && !isEnd && !named(/^(from|start|since|min|desde|inicio)$/))
    return { doubt: msg('shortcuts.moreThanOneDay') };
  const date = isEnd ? period.last : period.first;
  if (![schema, ...(schema.anyOf ?? [])].some(({ format }) => format === 'date-time')) return narrow(isoDay(date));
  return narrow(new Date(isEnd && !period.hasTime ? new Date(date).setHours(23, 59, 59, 999) : date).toISOString());
}

async function listFrom(text: string, target: Target): Promise<SlotValue> {
  const items = text.split(/,?\s(?:and|y)\s|,/i).map((item) => item.trim());
  const values: unknown[] = [];
  for (const item of items.filter(Boolean)) {
    const typed = await slotValue(item, { ...target, schema: target.schema.items ?? {} });
    if ('doubt' in typed) return typed;
    values.push(typed.value);
  }
  return { value: values, narrow: false };
}

function doubtAboutText(text: string, { type, except = [] }: SlotRule): Msg | undefined {
  const spaced = (said: string): string => ` ${wordsIn(said).join(' ')} `;
  const all = spaced(text);
  const excluded = except.find((word) => all.includes(spaced(word)));
  if (excluded) return msg('shortcuts.holdsSlotExcludes', { excluded });
  if (type === 'text') return undefined;
  return doubtAbout(text) ?? (type === 'name' ? doubtAboutName(text) : undefined);
}

export async function slotValue(typed: string, target: Target): Promise<SlotValue> {
  const { schema, rule } = target;
  const types = typesOf(schema);
  const quoted =
    QUOTED.exec(typed)?.slice(1).find(Boolean) ?? QUOTED.exec(withoutArticle(typed))?.slice(1).find(Boolean);
  let text = quoted ?? (rule.type === 'text' ? typed : withoutArticle(typed));
  const isMeant = (word: unknown): boolean =>
    typeof word === 'string' && keyOf(word) !== '' && [keyOf(typed), keyOf(text)].includes(keyOf(word));
  // "C" and "C++" differ only in punctuation, so an exact spelling comes first.
  const among = <T>(options: T[]): T | undefined =>
    options.find((option) => fold(String(option)) === fold(text)) ?? options.find(isMeant);

  const mapped = among(Object.keys(rule.values ?? {}));
  if (mapped !== undefined) return narrow(rule.values?.[mapped]);
  const listed = among(rule.words ?? []);
  text = listed ?? text;
  if (types.includes('array') && !types.includes('string')) return listFrom(quoted ? typed : text, target);
  const options = [schema, ...(schema.anyOf ?? [])].flatMap((choice) => choice.enum ?? []);
  const option = among(options);
  if (option !== undefined) return narrow(option);
  if (schema.enum) return { doubt: msg('shortcuts.notOne', { options: options.join(', ') }) };
  if (isDate(target)) return dateFrom(text, target);
  if (types.length > 0 && !types.includes('string')) {
    if (types.includes('number') || types.includes('integer')) return numberFrom(text, !types.includes('number'));
    if (!types.includes('boolean')) return { doubt: msg('shortcuts.cannotGiven', { types: types.join(' or ') }) };
    if (/^(yes|true|on|si|verdadero)$/.test(fold(text))) return narrow(true);
    return /^(no|false|off|falso)$/.test(fold(text)) ? narrow(false) : { doubt: msg('shortcuts.notYesNo') };
  }
  const doubt = quoted || listed ? undefined : doubtAboutText(text, rule);
  return doubt ? { doubt } : { value: text, narrow: Boolean(listed ?? schema.format ?? schema.pattern) };
}
