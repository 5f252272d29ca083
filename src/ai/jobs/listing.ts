/** Every place in a document that says a certain thing. The model picks sentences, and the list has them as they are written. */
import { escapeLine } from '../../shared/markdown';
import { withoutMarks } from '../../shared/reading-marks';
import { clip } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { Dialogue } from '../decode/constrained/dialogue';
import { listOf, objectOf } from '../decode/structured';
import { oddsOfYes } from '../decode/weigh';
import type { Turn } from '../turn';
import { spanOf, type Section } from './sections';

const MAX_PICKED = 40;
const MAX_SENTENCE_CHARS = 500;
/** A line of a page that is this long has been broken by the margin. */
const WRAPPED_CHARS = 45;

export function sentencesOf({ sources }: Section): Source[] {
  const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });
  return sources.flatMap(({ text: whole = '', line, ...place }) => {
    const unwrapped = whole.replace(/(.*)\n(?=(.?))/g, (all, before: string, next: string) =>
      next &&
      !before.includes(' | ') &&
      (/\p{Ll}/u.test(next) || (!!place.page && before.length > WRAPPED_CHARS && !/[-•*]/.test(next)))
        ? `${before}\t`
        : all,
    );
    return [...segmenter.segment(unwrapped)].flatMap(({ segment, index }) => {
      const text = withoutMarks(segment).replace(/\s+/g, ' ').trim();
      return text ? { ...place, ...(line && { line: line + whole.slice(0, index).split('\n').length - 1 }), text } : [];
    });
  });
}

/** The indexes of the sentences that the model picks, and stands by when it sees each alone. */
export async function pickAmong(turn: Turn, sentences: Source[], what: string): Promise<number[]> {
  const numbered = sentences.map(({ text }, at) => `${at + 1}. ${text}`).join('\n');
  const reply = await Dialogue.blank(turn).ask(
    `I am looking for: ${what}\n\nText:\n${numbered}\n\nWhich of these sentences give ${what}? Reply with their numbers as {"sentences": […]}, which is empty if none does.`,
    objectOf({ sentences: listOf({ enum: sentences.map((_, at) => at + 1) }, MAX_PICKED) }),
  );
  const picked: number[] = [];
  for (const number of new Set((reply?.sentences ?? []) as number[])) {
    const text = `I am making a list of: ${what}\nDoes the following sentence give an item for that list? Say yes or no.\nSentence: ${sentences[number - 1]?.text}`;
    const odds = await oddsOfYes(turn, [{ role: 'user', text }]);
    if (odds === undefined || odds > 0) picked.push(number - 1);
  }
  return picked.sort((a, b) => a - b);
}

export function listText(found: Source[]): string {
  const texts = [...new Set(found.map(({ text = '' }) => text))];
  const placesOf = (text: string): string[] => [
    ...new Set(found.filter((one) => one.text === text).map((one) => spanOf([one]))),
  ];
  return texts
    .map((text) => `- ${escapeLine(clip(text, MAX_SENTENCE_CHARS))} (${clip(placesOf(text).join(', '), 80)})`)
    .join('\n');
}
