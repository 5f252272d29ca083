export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, Math.max(0, length - 1)).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  if (bytes >= 1e6) return `${Math.round(bytes / 1e6)} MB`;
  return bytes >= 1e3 ? `${Math.round(bytes / 1e3)} KB` : `${bytes} B`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** Lower case, without accents, and with one kind of space. */
export function fold(text: string): string {
  return text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[\u00A0\u2009\u202F]/g, ' ')
    .toLowerCase();
}

/** Folded words. camelCase and snake_case are split, and each Chinese or Japanese character is a word. */
export function words(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/gu, ' $& ');
  return fold(spaced.replace(/(?<=\d)[²³¹⁰-⁹]/g, ' $&')).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Words cut to a rough stem, so that "recipes" meets "recipe" and "simmering" meets "simmer". */
export function stems(text: string): string[] {
  return words(text).map((word) => (/\d/.test(word) ? word : word.replace(/(?<=...)(ing|ed|es|e|s)$/, '').slice(0, 7)));
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** A Markdown code block that nothing in the text can close. */
export function codeBlock(text: string, language = ''): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The lines that aren't blank, trimmed. */
export function filledLines(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

const LONG_LINE = 120;

/** As `filledLines`, with a long line as its sentences. */
export function shortLines(text: string): string[] {
  const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });
  return filledLines(text).flatMap((line) =>
    line.length > LONG_LINE ? [...sentences.segment(line)].map(({ segment }) => segment.trim()) : [line],
  );
}

export const QUESTION_MARK = /[?？؟]/;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
