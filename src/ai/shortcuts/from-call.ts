import type { ToolPart } from '../../shared/chat';
import { slotsIn, type Shortcut, type SlotRule } from '../../shared/shortcuts';
import { clip } from '../../shared/text';
import { isoDay } from './dates';
import { keyOf, spell, tokensOf } from './tokens';
import { ARTICLES, doubtAbout, withoutArticle, withoutCourtesy } from './wording';

const DAYS = { yesterday: -1, ayer: -1, today: 0, hoy: 0, tomorrow: 1, mañana: 1 };

interface Place {
  name: string;
  spelling: string;
  start: number;
  end: number;
}

/** The ways in which the question may have said a value. */
function spellingsOf(value: unknown, now: Date): [string, SlotRule['type']][] {
  const single: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (typeof single !== 'string' && typeof single !== 'number') return [];
  const text = String(single);
  const days = Object.entries(DAYS).filter(
    ([, offset]) => isoDay(new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset)) === text,
  );
  const isProse = doubtAbout(text) !== undefined || withoutArticle(text) !== text;
  return [[text, isProse ? 'text' : undefined], ...days.map(([word]): [string, 'date'] => [word, 'date'])];
}

/** Where the message says a value, with the article before it, which a slot drops anyway. */
function find(message: string, spelling: string, taken: Place[]): Pick<Place, 'start' | 'end'> | undefined {
  const tokens = tokensOf(message);
  const own = tokensOf(spelling);
  const [lead, tail] = [spelling.slice(0, own[0]?.start), spelling.slice(own.at(-1)?.end)];
  const key = keyOf(spelling);
  for (const [at, token] of key ? tokens.entries() : []) {
    const last = tokens[spell(tokens, at, key) - 1];
    if (!last || !message.slice(0, token.start).endsWith(lead) || !message.startsWith(tail, last.end)) continue;
    const article = tokens[at - 1];
    const hasArticle =
      article && at > 1 && ARTICLES.has(article.key) && message.slice(article.end, token.start) === ' ';
    const place = { start: hasArticle ? article.start : token.start - lead.length, end: last.end + tail.length };
    // Two slots need a word between them, and a phrase needs a word of its own.
    const isApart = ({ start, end }: Place): boolean =>
      keyOf(start < place.start ? message.slice(end, place.start) : message.slice(place.end, start)) !== '';
    if (taken.every(isApart) && keyOf(message.slice(0, place.start) + message.slice(place.end))) return place;
  }
  return undefined;
}

/** A rule that repeats a call. The values that the question names become slots, and the rest stay fixed. */
export function shortcutFrom(
  question: string,
  call: Pick<ToolPart, 'server' | 'name' | 'arguments'>,
  now = new Date(),
): Shortcut {
  const message = withoutCourtesy(
    question
      .slice(0, 2000)
      .replace(/[{}\s]+/g, ' ')
      .trim(),
  );
  const fixed = { ...call.arguments };
  const slots: Record<string, SlotRule> = {};
  const places: Place[] = [];
  const longestFirst = Object.entries(call.arguments).sort(([, a], [, b]) => String(b).length - String(a).length);
  for (const [name, value] of longestFirst.filter(([key]) => slotsIn(`{${key}}`)[0] === key)) {
    for (const [spelling, type] of spellingsOf(value, now)) {
      const place = find(message, spelling, places);
      // "Orders of today" gives the start and the end of a range.
      const twin = type === 'date' && places.find((other) => other.spelling === spelling);
      if (place) {
        places.push({ ...place, name, spelling });
        delete fixed[name];
        if (type) slots[name] = { type };
      } else if (twin) fixed[name] = fixed[twin.name] = `{${twin.name}}`;
      if (place || twin) break;
    }
  }
  const phrase = places
    .sort((a, b) => b.start - a.start)
    .reduce((text, { name, start, end }) => `${text.slice(0, start)}{${name}}${text.slice(end)}`, message)
    .replace(/\s*[[\]|]+\s*/g, ' ')
    .trim();
  return {
    name: clip(phrase.replace(/\{[^}]*\}/g, '…').replace(/^[¿¡]|[?!.]+$/g, ''), 60) || call.name,
    phrases: [phrase],
    server: call.server,
    tool: call.name,
    ...(Object.keys(fixed).length > 0 && { arguments: fixed }),
    ...(Object.keys(slots).length > 0 && { slots }),
  };
}
