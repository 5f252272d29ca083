import { createInstance } from 'i18next';
import type { TextKind, Values } from './i18n';
import { endsSentence, matchStart, patternOf, type Pattern } from './sentence-pattern';

export interface Translator {
  language: string;
  t(text: string, values: Values): string;
  told(english: string, kind: TextKind): string;
}

/**
 * Each section maps English to the language. Both sides of a text with a count are `singular|plural`.
 * They are kept apart so that a text as common as `Read {{path}}` is never looked for in what a tool wrote.
 */
export interface Catalog {
  /** For `t()`. */
  screens: Record<string, string>;
  /** The whole of a tool's row, a state or a title. */
  labels: Record<string, string>;
  /** Sentences that nobody but Wrenchy would write. */
  messages: Record<string, string>;
  /** Sentences that anyone might write, looked for only in text that is known to be Wrenchy's. */
  ours: Record<string, string>;
  /** What a `{{clause}}` in a sentence can be. */
  clauses: Record<string, string>;
}

type Section = keyof Catalog;
type Entry = Pattern & { section: Section; english: string };

/** What comes after these is left as it is. */
const MAX_SENTENCES = 40;
const MAX_DEPTH = 6;

export const formsOf = (text: string): string[] => (text.includes('{{count}}') ? text.split('|') : [text]);

/** Those that start with a name come last, since it could take in the first words of another. Then the longest first. */
function entriesOf(catalog: Catalog, ...sections: Section[]): Entry[] {
  const isOpen = ({ fixed, names }: Pattern): number => Number(fixed[0] === '' && names[0] !== 'count');
  return sections
    .flatMap((section) =>
      Object.keys(catalog[section]).flatMap((english) =>
        formsOf(english).map((form) => ({ ...patternOf(form), section, english })),
      ),
    )
    .sort((a, b) => isOpen(a) - isOpen(b) || b.fixed.join('').length - a.fixed.join('').length);
}

export function translatorFor(language: string, catalog: Catalog): Translator {
  const withPlurals = (texts: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(texts).flatMap(([english, own]) => [
        [english, formsOf(own).at(-1)!],
        [`${english}_one`, formsOf(own)[0]!],
      ]),
    );
  const sections = Object.keys(catalog) as Section[];
  const i18next = createInstance({
    lng: language,
    resources: { [language]: Object.fromEntries(sections.map((section) => [section, withPlurals(catalog[section])])) },
    keySeparator: false,
    nsSeparator: false,
    initAsync: false,
    // React draws the result as text.
    interpolation: { escapeValue: false },
  });
  void i18next.init();
  const fill = (section: Section, english: string, values: Values): string =>
    i18next.t(english, {
      ns: section,
      count: values.count as number | undefined,
      replace: Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, value?.toLocaleString(language) ?? '']),
      ),
    });

  const entries = {
    label: entriesOf(catalog, 'labels'),
    clause: entriesOf(catalog, 'clauses'),
    any: entriesOf(catalog, 'messages'),
    ours: entriesOf(catalog, 'messages', 'ours'),
  };
  type Kind = keyof typeof entries;

  /** A placeholder's name says what it holds. One that isn't listed here holds a name or a quotation, which stays. */
  const read = (name: string, text: string, kind: Kind, depth: number): string | number | undefined => {
    const holds = name.replace(/\d$/, '');
    if (holds === 'count' || holds === 'number')
      return /^\d[\d,]{0,16}$/.test(text) ? Number(text.replaceAll(',', '')) : undefined;
    if (holds === 'label' || holds === 'clause') return start(text, holds, depth + 1)?.own;
    if (holds === 'cause' || holds === 'result') return sentences(text, holds === 'cause' ? kind : 'any', depth + 1);
    return /^(tool|model|url|line|page)$/.test(holds) && text.includes(' ') ? undefined : text;
  };

  const start = (text: string, kind: Kind, depth: number): { own: string; end: number } | undefined => {
    if (depth > MAX_DEPTH) return undefined;
    const mayEnd =
      kind === 'label' || kind === 'clause' ? (_: string, end: number) => end === text.length : endsSentence;
    for (const entry of entries[kind]) {
      const match = matchStart(entry, text, mayEnd, (name, held) => read(name, held, kind, depth));
      if (match) return { own: fill(entry.section, entry.english, match.values), end: match.end };
    }
    return undefined;
  };

  const sentences = (text: string, kind: Kind, depth: number): string => {
    let [done, rest] = ['', text];
    for (let tried = 0; tried < MAX_SENTENCES && rest; tried++) {
      const { own = '', end = 0 } = start(rest, kind, depth) ?? {};
      rest = rest.slice(end);
      const gap = (end > 0 ? /^\s*/ : /[.!?] +|\n\s*|$/).exec(rest)!;
      const skipped = gap.index + gap[0].length;
      done += own + rest.slice(0, skipped);
      rest = rest.slice(skipped);
    }
    return done + rest;
  };

  return {
    language,
    t: (text, values) => fill('screens', text, values),
    told: (english, kind) =>
      kind === 'label' ? (start(english, kind, 0)?.own ?? english) : sentences(english, kind, 0),
  };
}

export async function spanish(): Promise<Translator> {
  return translatorFor('es', (await import('../../resources/translations/es.json')).default);
}
