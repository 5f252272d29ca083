/** The model names the next tool. It overlooks the list at the top, so those that fit best stand beside the question. */
import type { JsonSchema } from '../../../shared/schema';
import type { Tool } from '../../../shared/tools';
import { summaryOf } from '../../tools/describe';
import { rankTools } from '../../tools/rank';
import type { Turn } from '../../turn';
import { objectOf } from '../../requests/structured';
import { isAction, type Job } from '../agenda';
import type { Dialogue } from '../../requests/dialogue';
import { toolLines } from '../menu';
import { ANSWER } from '../plan';
import { NOTHING, WHY_NOT } from './examples';

const THOUGHT: JsonSchema = { type: 'string', maxLength: 200 };
/** So many by their words, and so many by their meaning. */
const FITTING = 3;
const MAX_COMPARED = 100;

export type Menu = Map<string, Job['by']>;

export interface Choice {
  /** What is still to do, in the model's words. Empty if nothing is. */
  wish: string;
  /** Absent if the model goes on to its answer. */
  by?: Job['by'];
}

export interface Asked {
  menu: Menu;
  question: string;
  notes?: string[];
  fitting?: Tool[];
}

export const toolsIn = (menu: Menu): Tool[] => [...menu.values()].filter((by): by is Tool => !isAction(by));

/** The best by its words comes first. */
export async function toolsFor(turn: Turn, tools: Tool[], query: string): Promise<Tool[]> {
  const byWords = rankTools(tools, query);
  const compared = [...new Set([...byWords, ...tools])].slice(0, MAX_COMPARED);
  const texts = compared.map((tool) => `${tool.name.replace(/[_-]/g, ' ')}: ${summaryOf(tool, tools)}`);
  const likeness = (await turn.ports.likeness?.({ query, texts }, turn.input.signal)) ?? [];
  const byMeaning = [...likeness.entries()].sort(([, a], [, b]) => b - a).flatMap(([at]) => compared[at] ?? []);
  return [...new Set([...byWords.slice(0, FITTING), ...byMeaning.slice(0, FITTING)])];
}

export async function nextStep(turn: Turn, dialogue: Dialogue, asked: Asked): Promise<Choice> {
  const { menu, question, notes = [], fitting = [] } = asked;
  const hint = fitting.length > 0 ? [`Tools that may fit:\n${toolLines(turn, fitting)}\n`] : [];
  const values = await dialogue.ask(
    [...notes, ...hint, dialogue.request, question].join('\n'),
    objectOf({
      ...(question === WHY_NOT && { cause: THOUGHT }),
      still_to_do: THOUGHT,
      tool: { enum: [ANSWER, ...menu.keys()] },
    }),
  );
  const { cause, still_to_do: left = NOTHING, tool = ANSWER } = (values ?? {}) as Record<string, string>;
  if (left.toLowerCase().startsWith(NOTHING)) return { wish: '' };
  return { wish: [cause, left].filter(Boolean).join(' '), by: menu.get(tool) };
}
