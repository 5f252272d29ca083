/** Having put a message into English, a plan may call it English, and the answer would be in that language. */
import { clip, stems } from '../../../shared/text';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../../turn';
import { objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { LANGUAGE, type Plan } from '../plan';

/** In words of the message, and as the share of them that an English plan keeps at least. */
const [MIN_JUDGED, MIN_KEPT] = [5, 0.15];

const promptFor = (message: string): string => `Message: ${message}\nWhich language is it written in?`;
const EXAMPLES: Example[] = [
  [promptFor('quanto custa o telhado novo'), { language: 'Portuguese' }],
  [promptFor('wot did i blow on tyres'), { language: 'English' }],
];

export async function withRealLanguage(turn: Turn, plan: Plan): Promise<Plan> {
  const message = clip(turn.current.question, QUOTED_MESSAGE_CHARS);
  const [said, retold] = [[...new Set(stems(message))], new Set(stems(plan.about))];
  const kept = said.filter((stem) => retold.has(stem)).length;
  if (plan.language !== 'English' || said.length < MIN_JUDGED || kept >= said.length * MIN_KEPT) return plan;
  const values = await Dialogue.apart(turn, undefined, EXAMPLES).ask(
    promptFor(message),
    objectOf({ language: LANGUAGE }),
  );
  return { ...plan, language: String(values?.language ?? '').trim() || plan.language };
}
