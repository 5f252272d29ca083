/** Texts are written in English where they are used, and looked up by that English in `resources/translations`. */
import type { Settings } from './settings';
import type { Translator } from './translator';

export type Values = Record<string, string | number | undefined>;

/**
 * `any`: sentences that a tool or a server may have written. `ours`: sentences that only Wrenchy has.
 * `label`: the whole of a tool's row, a state or a title.
 */
export type TextKind = 'any' | 'ours' | 'label';

/** Absent for English, which needs nothing loaded. */
let translator: Translator | undefined;

export async function setLanguage(chosen: Settings['language'], system: string): Promise<void> {
  const isSpanish = /^es\b/i.test(chosen === 'system' ? system : chosen);
  translator = isSpanish ? await (await import('./translator')).spanish() : undefined;
}

export function language(): string {
  return translator?.language ?? 'en';
}

/** `{{name}}` is filled from `values`. With a `count`, the text is written as `singular|plural`. */
export function t(text: string, values: Values = {}): string {
  if (translator) return translator.t(text, values);
  const form = values.count === undefined ? text : (text.split('|').at(values.count === 1 ? 0 : -1) ?? text);
  return form.replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name]?.toLocaleString('en') ?? '');
}

/** For what the engine, the main process or a stored chat has put into English already. What isn't known stays. */
export function told(english: string, kind: TextKind = 'any'): string {
  return translator?.told(english, kind) ?? english;
}
