/** A full stop after an initial, or after a short word with no vowel such as "Mr.", ends no sentence. Nor does one in "e.g.". */
const SHORTENED = /(?:^|[\s(])(?:[a-z]|[b-df-hj-np-tv-xz]{2,3}|(?:[a-z]\.)+[a-z])\.$/i;
const BREAK = /(?<=[.!?]["'”’)]?)\s+|\s*\n\s*/;

/** People start a sentence with a small letter too, so this doesn't go by capitals. */
export function sentencesIn(text: string): string[] {
  const sentences: string[] = [];
  for (const piece of text.trim().split(BREAK).filter(Boolean))
    sentences.push(SHORTENED.test(sentences.at(-1) ?? '') ? `${sentences.pop()} ${piece}` : piece);
  return sentences;
}
