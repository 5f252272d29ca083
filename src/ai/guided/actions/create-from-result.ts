/** Whether a follow-up only wants the last reply saved. Written anew, a chart or a table would lose its figures. */
import { isToolPart, type Part, type ToolPart } from '../../../shared/chat';
import { clip } from '../../../shared/text';
import { productsIn } from '../../tools/references';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../../turn';
import { isCalled, type WordQuestion } from '../classify';

const [SAVE, COMPOSE] = ['Save', 'Compose'];
const WANTS: WordQuestion = {
  promptFor: (message) => `Message: ${message}\nDoes it ask to save what was just shown, or to compose a new text?`,
  examples: {
    'save that as a pdf': SAVE,
    'write that up as a letter to the landlord': COMPOSE,
    'can i have this table in excel': SAVE,
    'now do a note for the roofer': COMPOSE,
    'mete el gráfico en un Word': SAVE,
    'make a shopping list from the recipe, list.docx': COMPOSE,
  },
};

export function productAmong(turn: Turn, parts: Part[] = []): ToolPart | undefined {
  return productsIn(turn).findLast(({ id }) => parts.some((part) => isToolPart(part) && part.id === id));
}

export async function onlySaves(turn: Turn): Promise<boolean> {
  const message = clip(turn.current.question, QUOTED_MESSAGE_CHARS);
  const key = WANTS.promptFor(message);
  if (!turn.labels.has(key)) turn.labels.set(key, await isCalled(turn, message, WANTS, SAVE));
  return turn.labels.get(key) === true;
}
