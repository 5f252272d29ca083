/** Times of day that stand in no source. Their hours are small numbers, which any text has by chance. */
const TIME = /(?<![\d:.,])(\d\d?)(?::([0-5]\d)(?![\d:])(?: ?[ap]m\b)?|(?:\.([0-5]\d))? ?[ap]m\b)/giu;
/** In a source, a time may be written in any way, down to the hour alone. */
const MAYBE_TIME = /(?<!\d)(\d\d?)(?:[:.h]([0-5]\d))?(?!\d)/giu;

const onTheDial = ([, hour, ...minutes]: RegExpMatchArray): number =>
  (Number(hour) % 12) * 60 + Number(minutes.find(Boolean) ?? 0);

/** Beside a time that stands, another may have been worked out from it. */
export function unknownTimes(text: string, sources: string): string[] {
  const times = [...text.matchAll(TIME)];
  if (times.length === 0) return [];
  const possible = [...sources.matchAll(MAYBE_TIME)].filter(([, hour]) => Number(hour) <= 24);
  const known = new Set([...possible, ...sources.matchAll(TIME)].map(onTheDial));
  return times.some((time) => known.has(onTheDial(time))) ? [] : times.map(([written]) => written);
}
