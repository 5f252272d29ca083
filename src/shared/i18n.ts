/** Every text that a person reads has a code. It is put into words here, from `resources/translations`. */
import { createInstance } from 'i18next';
import { en } from '../../resources/translations/en';
import { LANGUAGES, type Language } from '../../resources/translations/languages';
import { isObject } from './json';

type Catalog = typeof en;

export type Code = {
  [Area in keyof Catalog]: `${Area}.${Exclude<keyof Catalog[Area] & string, `${string}_one`>}`;
}[keyof Catalog];

type TemplateOf<C> = C extends `${infer Area extends keyof Catalog}.${infer Key}`
  ? Catalog[Area][Key & keyof Catalog[Area]]
  : never;

type NamesIn<Template> = Template extends `${string}{{${infer Inside}}}${infer Rest}`
  ? (Inside extends `${infer Name},${string}` ? Name : Inside) | NamesIn<Rest>
  : never;

/** A list is written out with nothing between its items. */
type Value = Msg | number | null | undefined | Msg[];

type ValuesOf<C> = [NamesIn<TemplateOf<C>>] extends [never] ? [] : [Record<NamesIn<TemplateOf<C>>, Value>];

/** The codes of texts without placeholders. */
export type PlainCode = { [C in Code]: ValuesOf<C> extends [] ? C : never }[Code];

/** A text that is not in words yet. A plain string is someone else's, such as a server's, and stays as it is. */
export type Msg = string | { code: Code; values?: { [name: string]: Value } };

const i18next = createInstance({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: en } },
  initAsync: false,
  // Nothing here becomes markup: React draws the result as text.
  interpolation: { escapeValue: false },
});
void i18next.init();

/** A language that Wrenchy lacks gives English. */
export async function setLanguage(chosen: Language | 'system', system: string): Promise<void> {
  const wanted = chosen === 'system' ? system.toLowerCase().split(/[-_]/)[0] : chosen;
  const [code = 'en', found] = Object.entries(LANGUAGES).find(([known]) => known === wanted) ?? [];
  if (found) i18next.addResourceBundle(code, 'translation', await found.load());
  await i18next.changeLanguage(code);
}

export const language = (): string => i18next.language;

export function msg<C extends Code>(code: C, ...[values]: ValuesOf<C>): Msg {
  return { code, ...(values && { values }) };
}

export const isMsg = (message: Msg | undefined, code: Code): message is Exclude<Msg, string> =>
  typeof message === 'object' && message.code === code;

export function joinMsgs(parts: Msg[], separator = ' '): Msg {
  if (parts.length <= 1) return parts[0] ?? '';
  return msg('common.text', { text: parts.flatMap((part, at) => (at > 0 && separator ? [separator, part] : [part])) });
}

export const distinct = (messages: Msg[]): Msg[] => [...new Map(messages.map((one) => [english(one), one])).values()];

function inWords(value: Value, lng: string): string {
  if (Array.isArray(value)) return value.map((item) => inWords(item, lng)).join('');
  if (!value || typeof value !== 'object') return String(value ?? '');
  const values = Object.entries(value.values ?? {});
  const replace = Object.fromEntries(
    values.map(([name, one]) => [name, typeof one === 'number' ? one : inWords(one, lng)]),
  );
  return i18next.t(value.code, { lng, replace, count: value.values?.count as number | undefined });
}

/** For models, programs and storage. */
export const english = (message: Msg): string => inWords(message, 'en');

/** For the user. */
export const translate = (message: Msg): string => inWords(message, language());

export function t<C extends Code>(code: C, ...values: ValuesOf<C>): string {
  return translate(msg(code, ...values));
}

type Fields = Record<string, Msg | Msg[] | undefined>;
type English<V> = V extends Msg[] ? { [Index in keyof V]: string } : V extends undefined ? undefined : string;

/** Events, replies and stored chats hold their texts in English, with the codes beside them under `coded`. */
export function withCodes<F extends Fields>(fields: F): { [Name in keyof F]: English<F[Name]> } & { coded?: F } {
  const texts = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, Array.isArray(value) ? value.map(english) : english(value)]],
  );
  const hasCodes = Object.values(fields).some((value) => [value].flat().some(isObject));
  return { ...Object.fromEntries(texts), ...(hasCodes && { coded: fields }) };
}

/** Undefined for a code that this release lacks. */
export function placeholdersOf(code: string): string[] | undefined {
  const template: unknown = i18next.getResource('en', 'translation', code);
  return typeof template === 'string' ? [...template.matchAll(/\{\{(\w+)/g)].map(([, name = '']) => name) : undefined;
}

const MAX_DEPTH = 20;

/** A stored code may come from another release, or from a file that was edited by hand. */
function isKnown(value: unknown, depth = 0): boolean {
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) return value.every((item) => isKnown(item, depth + 1));
  if (!isObject(value)) return true;
  const { code, values = {} } = value;
  const names = typeof code === 'string' ? placeholdersOf(code) : undefined;
  return (
    !!names && isObject(values) && names.every((name) => name in values) && isKnown(Object.values(values), depth + 1)
  );
}

type Holder<Name extends string> = { [Key in Name]?: string | string[] } & { coded?: { [Key in Name]?: Msg | Msg[] } };
type Uncoded<V> = V extends string[] ? { [Index in keyof V]: Msg } : V extends undefined ? undefined : Msg;

/** The reverse of `withCodes`, for one field. Without a code that this release knows, it gives the English. */
export function msgIn<Name extends string, H extends Holder<Name>>(holder: H, name: Name): Uncoded<H[Name]> {
  const [coded, text] = [holder.coded?.[name], holder[name]];
  const fits = Array.isArray(text) ? Array.isArray(coded) && coded.length === text.length : isObject(coded);
  return (fits && isKnown(coded) ? coded : text) as Uncoded<H[Name]>;
}

/** One field of what `withCodes` made, for the user. */
export function translated<Name extends string>(holder: Holder<Name> & { [Key in Name]?: string }, name: Name): string {
  return translate((msgIn(holder, name) as Msg | undefined) ?? '');
}

/** zod takes only a string as a rule's message, so ours give it a code, and this reads that back. */
export const msgOfIssue = (message: string): Msg =>
  placeholdersOf(message)?.length === 0 ? { code: message as Code } : message;
