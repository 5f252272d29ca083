/** Every place in a document that says a certain thing. The model picks sentences, and the list has them as they are written. */
import { translate } from '../../shared/i18n';
import { escapeLine } from '../../shared/markdown';
import { withoutMarks } from '../../shared/reading-marks';
import { clip, stems } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { Dialogue } from '../requests/dialogue';
import { listOf, objectOf } from '../requests/structured';
import { oddsOfYes } from '../requests/weigh';
import { isSmall } from '../tool-mode';
import type { Turn } from '../turn';
import { spanOf, type Section } from './sections';

const MAX_PICKED = 40;
/** How many sentences are weighed together, and the odds above which each is then weighed alone. */
const [PASSAGE, WORTH_A_LOOK] = [3, -3];
/** The odds above which sentences are taken together, although none of them counts alone. */
const SURE = 2;
const NAME_TOKENS = 12;
const MAX_SENTENCE_CHARS = 700;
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

/** The indexes of some sentences. */
type Stretch = [from: number, to: number];

const textOf = (sentences: Source[], [from, to]: Stretch): string =>
  sentences
    .slice(from, to + 1)
    .map(({ text }) => text)
    .join(' ');

function oddsFor(turn: Turn, what: string, text: string): Promise<number | undefined> {
  return oddsOfYes(turn, [
    {
      role: 'user',
      text: `I am making a list of: ${what}\nDoes the following text give an item for that list? Say yes or no.\nText: ${text}`,
    },
  ]);
}

async function byNumber(turn: Turn, sentences: Source[], what: string): Promise<Stretch[]> {
  const numbered = sentences.map(({ text }, at) => `${at + 1}. ${text}`).join('\n');
  const reply = await Dialogue.blank(turn).ask(
    `I am looking for: ${what}\n\nText:\n${numbered}\n\nWhich of these sentences give ${what}? Reply with their numbers as {"sentences": […]}, which is empty if none does.`,
    objectOf({ sentences: listOf({ enum: sentences.map((_, at) => at + 1) }, MAX_PICKED) }),
  );
  return [...new Set((reply?.sentences ?? []) as number[])]
    .sort((a, b) => a - b)
    .map((number) => [number - 1, number - 1]);
}

/** Undefined where the server gives no likelihoods. */
async function byOdds(turn: Turn, sentences: Source[], what: string): Promise<Stretch[] | undefined> {
  const picks: Stretch[] = [];
  for (let start = 0; start < sentences.length; start += PASSAGE) {
    const end = Math.min(start + PASSAGE, sentences.length) - 1;
    const odds = await oddsFor(turn, what, textOf(sentences, [start, end]));
    if (odds === undefined) return undefined;
    const before = picks.length;
    for (let at = start; at <= end && odds > WORTH_A_LOOK; at++)
      if (((await oddsFor(turn, what, textOf(sentences, [at, at]))) ?? 0) > 0) picks.push([at, at]);
    if (picks.length === before && odds > SURE) picks.push([start, end]);
  }
  return picks;
}

/** The model names the item, since a sentence may only say "it". If the name is in the sentence before, that one comes along. */
async function withSubject(turn: Turn, sentences: Source[], what: string, [from, to]: Stretch): Promise<Stretch> {
  if (from === 0) return [from, to];
  const prompt = `I am making a list of: ${what}\nName the item that the last sentence is about, in a few of the text's own words.\nText: ${textOf(sentences, [from - 1, to])}`;
  const name = stems((await Dialogue.blank(turn).draft(prompt, NAME_TOKENS)).text).filter(({ length }) => length > 3);
  const shared = (pick: Stretch): number => name.filter((stem) => stems(textOf(sentences, pick)).includes(stem)).length;
  return [shared([from - 1, from - 1]) > shared([from, to]) ? from - 1 : from, to];
}

/** Asked for the numbers of sentences, a small model misses one in four. Its odds for a few at a time miss fewer. */
export async function pickAmong(turn: Turn, sentences: Source[], what: string): Promise<Source[]> {
  const picks =
    (isSmall(turn.info) && (await byOdds(turn, sentences, what))) || (await byNumber(turn, sentences, what));
  const found: Source[] = [];
  for (const [at, pick] of picks.entries()) {
    const whole = picks[at - 1]?.[1] === pick[0] - 1 ? pick : await withSubject(turn, sentences, what, pick);
    found.push({ ...sentences[pick[0]]!, text: textOf(sentences, whole) });
  }
  return found;
}

export function listText(found: Source[]): string {
  const texts = [...new Set(found.map(({ text = '' }) => text))];
  const placesOf = (text: string): string[] => [
    ...new Set(found.filter((one) => one.text === text).map((one) => translate(spanOf([one])))),
  ];
  return texts
    .map((text) => `- ${escapeLine(clip(text, MAX_SENTENCE_CHARS))} (${clip(placesOf(text).join(', '), 80)})`)
    .join('\n');
}
