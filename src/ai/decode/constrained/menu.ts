/** The actions and tools that a plan may choose from, and how the model is told of them. */
import type { ModelMessage } from '../../../shared/models';
import type { Tool } from '../../../shared/tools';
import { situation, standingPrompt, systemPrompt, toolIndex } from '../../context/system-prompt';
import { estimate } from '../../context/tokens';
import { SEARCH_TOOLS } from '../../tools/built-in';
import { summaryOf } from '../../tools/describe';
import { offerTools, otherTools, type Offer } from '../../tools/offer';
import type { Turn } from '../../turn';
import { toolTokens, type Leave } from '../decoder';
import { spaced } from '../structured';
import type { Action } from './actions/action';
import type { Job } from './agenda';
import { ACTIONS, planExamples, planInstructions } from './plan';

function actionsOf({ workspace, overview }: Turn): Action[] {
  // A search has run for every message, so with all files in sight there is no more to gain from one.
  const isUseful = ({ exploratory }: Action): boolean => !exploratory || !overview?.whole;
  return ACTIONS.filter((action) => workspace && action.tool(workspace) && isUseful(action));
}

export function toolLines(turn: Turn, tools: Tool[]): string {
  return tools.map((tool) => `- ${turn.names.of(tool)}: ${summaryOf(tool, turn.toolbox.tools)}`).join('\n');
}

/** Of the tools that are not the folder's. */
export function offerOf(turn: Turn): Offer {
  const tokens = toolTokens(turn.info.contextLength, turn.calibration.overflows) / 2;
  return offerTools(otherTools(turn), { tokens, cost: (tool) => estimate(toolLines(turn, [tool])) }, turn.interest);
}

export function instructionsFor(turn: Turn): string {
  const { tools, stable, leftOut } = offerOf(turn);
  turn.traceOffer(tools, leftOut);
  const lines = stable
    ? toolLines(turn, tools)
    : `${toolLines(turn, [SEARCH_TOOLS])}\n${toolIndex(turn, otherTools(turn))}`;
  return planInstructions(actionsOf(turn), lines, !!turn.workspace);
}

/** What every request starts with. The examples come as turns, which a small model follows better than a text. */
export function headOf(turn: Turn, instructions: string): ModelMessage[] {
  if (!turn.workspace) return [{ role: 'system', content: systemPrompt(turn, instructions) }];
  return [
    { role: 'system', content: standingPrompt(turn, instructions) },
    ...planExamples(actionsOf(turn)).flatMap(([message, plan]): ModelMessage[] => [
      { role: 'user', content: message },
      { role: 'assistant', content: spaced(plan) },
    ]),
    { role: 'user', content: `Those were examples, from another folder. Now for the real one.\n\n${situation(turn)}` },
    { role: 'assistant', content: 'I will work with these files.' },
  ];
}

/** By the name that a plan uses. */
export function menuOf(turn: Turn, leave: Leave): Map<string, Job['by']> {
  const actions = actionsOf(turn).filter(({ changes }) => leave === 'any' || !changes);
  const tools = [...otherTools(turn), ...(offerOf(turn).stable ? [] : [SEARCH_TOOLS])].filter(
    ({ effect }) => leave === 'any' || effect === 'reads',
  );
  return new Map<string, Job['by']>([
    ...actions.map((one) => [one.name, one] as const),
    ...tools.map((one) => [turn.names.of(one), one] as const),
  ]);
}
