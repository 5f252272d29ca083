import { createInstance } from 'i18next';
import type { Values } from './i18n';
import { escapeRegExp } from './text';

export interface Translator {
  language: string;
  t(text: string, values: Values): string;
  told(english: string): string;
}

const MAX_TOLD_CHARS = 1500;
const PLACEHOLDER = /\{\{(\w+)\}\}/;

/** `catalog` maps English to the language. Both sides of a text with a count are `singular|plural`. */
export function translatorFor(language: string, catalog: Record<string, string>): Translator {
  const forms = (text: string): string[] => (text.includes('{{count}}') ? text.split('|') : [text]);
  const translation = Object.fromEntries(
    Object.entries(catalog).flatMap(([english, own]) => [
      [english, forms(own).at(-1)],
      [`${english}_one`, forms(own)[0]],
    ]),
  ) as Record<string, string>;
  const i18next = createInstance({
    lng: language,
    resources: { [language]: { translation } },
    keySeparator: false,
    nsSeparator: false,
    initAsync: false,
    // React draws the result as text.
    interpolation: { escapeValue: false },
  });
  void i18next.init();

  const patterns = Object.keys(catalog)
    .filter((english) => PLACEHOLDER.test(english))
    .flatMap((english) => forms(english).map((form) => ({ english, pieces: form.split(PLACEHOLDER) })))
    .map(({ english, pieces }) => {
      const fixed = pieces.filter((_, index) => index % 2 === 0);
      const source = pieces.map((piece, index) =>
        index % 2 === 0 ? escapeRegExp(piece) : piece === 'count' ? '([\\d,]+)' : '(.+?)',
      );
      return {
        english,
        fixed,
        names: pieces.filter((_, index) => index % 2 === 1),
        pattern: new RegExp(`^${source.join('')}$`, 's'),
      };
    })
    .sort((a, b) => b.fixed.join('').length - a.fixed.join('').length);

  const t = (text: string, values: Values): string =>
    i18next.t(text, { replace: values, count: values.count as number | undefined });
  const whole = (text: string): string | undefined => {
    if (Object.hasOwn(catalog, text)) return catalog[text];
    for (const { english, fixed, names, pattern } of patterns) {
      const match = fixed.every((piece) => text.includes(piece)) && pattern.exec(text);
      if (!match) continue;
      const values = names.map((name, index) => {
        const value = match[index + 1] ?? '';
        // A placeholder called `cause` holds another of our sentences. Any other holds a name, which stays as it is.
        return [name, name === 'count' ? Number(value.replaceAll(',', '')) : name === 'cause' ? told(value) : value];
      });
      return t(english, Object.fromEntries(values) as Values);
    }
    return undefined;
  };
  const told = (text: string): string =>
    text.length > MAX_TOLD_CHARS
      ? text
      : (whole(text) ??
        text
          .split(/((?<=[.!?])\s+(?=\p{Lu})|\n+)/u)
          .map((piece) => whole(piece) ?? piece)
          .join(''));
  return { language, t, told };
}

export async function spanish(): Promise<Translator> {
  return translatorFor('es', (await import('../../resources/translations/es.json')).default);
}
