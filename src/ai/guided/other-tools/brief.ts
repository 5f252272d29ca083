/** What an errand takes from the plan. */
import { textIn } from '../../../shared/chat';
import { clip, stems } from '../../../shared/text';
import type { Tool } from '../../../shared/tools';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../../turn';
import type { Plan } from '../plan';

/** In words, and as a share of them. */
const [MIN_JUDGED, MIN_RETOLD] = [7, 0.2];

export interface Brief {
  /** The plan's choice. */
  tool: Tool;
  parts: string[];
  /** All steps of the plan. */
  planned: string[];
  /** The plan says that nothing is to change. */
  onlyAsks: boolean;
  /** No other job follows, so the model is asked at the end whether anything is left. */
  isLast: boolean;
}

/** Whether a plan's words are the message's. A small model sometimes writes an answer of its own in their place. */
function isRetold({ exchanges }: Turn, plan?: Plan): boolean {
  if (plan?.language !== 'English') return true;
  const said = new Set(stems(exchanges.map(({ question, parts }) => `${question} ${textIn(parts)}`).join(' ')));
  const own = [...new Set(stems(plan.about))];
  return own.length < MIN_JUDGED || own.filter((stem) => said.has(stem)).length >= own.length * MIN_RETOLD;
}

export function briefOf(turn: Turn, plan: Plan | undefined, tool: Tool, wishes: string[], isLast: boolean): Brief {
  const parts = isRetold(turn, plan) ? wishes : [clip(turn.current.question, QUOTED_MESSAGE_CHARS)];
  return { tool, parts, planned: plan?.do ?? [], onlyAsks: !plan?.changes_something, isLast };
}
