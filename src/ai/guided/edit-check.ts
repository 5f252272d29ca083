/** Checks a small model's edit against the request before it can do harm. */
import { escapeRegExp, words } from '../../shared/text';
import { telling } from './relevance';

export interface Edit {
  /** Whole lines, which occur once in the file. */
  passage: string;
  replacement: string;
}

export interface EditContext {
  file: string;
  /** The request without the file names in it. */
  request: string;
  /** The question before it, which a follow-up leans on. */
  earlier: string;
  /** Other files that were read for it. */
  sources: string;
}

const MAX_OCCURRENCES = 200;
const WORD_EDGE = ['(?<![\\p{L}\\p{N}])', '(?![\\p{L}\\p{N}])'];

const occurrences = (text: string, part: string): RegExpExecArray[] => {
  const [before, after] = [
    /^[\p{L}\p{N}]/u.test(part) ? WORD_EDGE[0] : '',
    /[\p{L}\p{N}]$/u.test(part) ? WORD_EDGE[1] : '',
  ];
  return [...text.matchAll(new RegExp(`${before}${escapeRegExp(part)}${after}`, 'giu'))].slice(0, MAX_OCCURRENCES);
};
const without = (some: string[], others: string[]): string[] => some.filter((word) => !others.includes(word));

const shapeOf = (text: string): string => (/^\d/.test(text) ? 'number' : /^\p{Lu}/u.test(text) ? 'name' : 'word');

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

export function keepsFormat(before: string, after: string): boolean {
  return !isJson(before) || isJson(after);
}

export function quotedIn(request: string): string[] {
  return [...request.matchAll(/"([^"]+)"|“([^”]+)”|«([^»]+)»|`([^`]+)`|(?<!\S)['‘](.+?)['’](?![\p{L}\p{N}])/gu)].map(
    (match) => match.slice(1).join(''),
  );
}

/** Every run of the request's words, up to a length. */
export function spansOf(request: string, maxWords: number): string[] {
  const tokens = request.split(/\s+/).filter(Boolean).slice(0, 30);
  const spans = tokens.flatMap((_, start) =>
    tokens.slice(start, start + maxWords).map((_, extra) => tokens.slice(start, start + extra + 1).join(' ')),
  );
  return [
    ...new Set(
      spans.filter((span) => !span.includes('\0')).map((span) => span.replace(/^["“'‘`«]|["”'’`».,;:!?]+$/g, '')),
    ),
  ].filter(Boolean);
}

/** The lines around a place in a text, grown until they occur only there. */
function uniqueLines(text: string, from: number, to: number): [number, number] {
  let start = from === 0 ? 0 : text.lastIndexOf('\n', from - 1) + 1;
  const lineEnd = text.indexOf('\n', to);
  const end = lineEnd < 0 ? text.length : lineEnd;
  for (let step = 1; start > 0 && text.indexOf(text.slice(start, end)) !== start; step *= 2) {
    start = start - step <= 1 ? 0 : text.lastIndexOf('\n', start - step - 1) + 1;
  }
  return [start, end];
}

export function endingOf(text: string): string {
  const end = text.trimEnd().length;
  return text.slice(uniqueLines(text, end, text.length)[0]);
}

/**
 * The edit, if the request accounts for it: what it adds comes from the request, and what it removes is named there
 * or is a value on a line that is. The name of a setting is never taken for its value.
 */
export function checkEdit(
  old: string,
  replacement: string,
  { file, request, earlier, sources }: EditContext,
): Edit | undefined {
  const asked = words(request);
  const removed = without(words(old), words(replacement));
  const added = without(words(replacement), words(old));
  if (removed.length === 0 || added.length === 0 || without(added, [...asked, ...words(sources)]).length > 0)
    return undefined;
  const isNamed =
    without(removed, asked).length === 0 &&
    (telling(removed.join(' ')).length > 0 || /\p{Lu}/u.test(old) || quotedIn(request).includes(old));
  const anchors = without(
    [...words(request), ...words(earlier)].filter((word) => word.length > 2),
    [...removed, ...added],
  );

  const places = occurrences(file, old).flatMap(({ index, 0: found }) => {
    const end = index + found.length;
    const line =
      file.slice(index === 0 ? 0 : file.lastIndexOf('\n', index - 1) + 1, end) +
      (/^.*/.exec(file.slice(end, end + 500))?.[0] ?? '');
    const keys = words(
      [...line.matchAll(/^\W*([\p{L}][\p{L}\p{N}_ .-]*)["']?\s*[:=]/gu)].map((match) => match[1]).join(' '),
    );
    const anchored =
      keys.filter((key) => anchors.includes(key)).length * 2 +
      telling(line).filter((stem) => telling(anchors.join(' ')).includes(stem)).length;
    const isAlike = removed.length === 1 && shapeOf(old) === shapeOf(replacement) && shapeOf(old) !== 'word';
    const isValue = anchored > 0 && (keys.length > 0 || isAlike) && without(removed, asked).length > 0;
    const changed = file.slice(0, index) + replacement + file.slice(end);
    const sound = (isNamed || isValue) && !removed.some((word) => keys.includes(word)) && keepsFormat(file, changed);
    return sound ? [{ index, end, anchored }] : [];
  });
  const best = places.filter(({ anchored }) => places.every((other) => other.anchored <= anchored));
  const [first, last] = [best[0], best.at(-1)];
  // Text that the user named changes wherever it stands. A value that we found must be the only candidate.
  if (!first || !last || (!isNamed && best.length > 1)) return undefined;
  const [start, end] = uniqueLines(file, first.index, last.end);
  const changed = best.reduceRight(
    (text, place) => text.slice(0, place.index) + replacement + text.slice(place.end),
    file.slice(0, end),
  );
  return { passage: file.slice(start, end), replacement: changed.slice(start) };
}

/** What an edit could be about: the request's words that are in the file, and the values on lines that it mentions. */
export function passagesFor({ file, request, earlier }: EditContext): string[] {
  const named = spansOf(request, 6).filter(
    (span) => (telling(span).length > 0 || /\p{Lu}/u.test(span)) && file.includes(span),
  );
  const about = new Set([...words(request), ...words(earlier)].filter((word) => word.length > 2));
  const lines = file.split('\n').filter((line) => line.length < 300 && words(line).some((word) => about.has(word)));
  const values = lines.slice(0, 5).flatMap((line) => {
    const value = /^[^:=]+[:=]\s*["']?(.*?)["']?[,;]?\s*$/.exec(line)?.[1];
    return value ? [value] : (line.match(/\d[\d.:-]*\d|\d|(?<=\S\s)\p{Lu}\p{L}+/gu) ?? []);
  });
  const isKey = (span: string): boolean =>
    new RegExp(`^\\W*.{0,30}${escapeRegExp(span)}["']?\\s*[:=]`, 'm').test(lines.join('\n'));
  return [...new Set([...named.filter((span) => !isKey(span)), ...values])].slice(0, 30);
}
