import { en } from './en';

type Texts<Area> = Record<keyof Area, string> & Record<`${string}_${Intl.LDMLPluralRule}`, string>;

/** A language has every text but those of the command, which speaks English. It may add plural forms. */
export type Translation = { [Area in Exclude<keyof typeof en, 'cli'>]: Texts<(typeof en)[Area]> };

/** By their ISO 639-1 codes. Each is named in its own words, and loaded when it is chosen. */
export const LANGUAGES = {
  en: { name: 'English', load: async () => en },
  es: { name: 'Español', load: async () => (await import('./es')).es },
} satisfies Record<string, { name: string; load(): Promise<Translation> }>;

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_CODES = Object.keys(LANGUAGES) as Language[];
