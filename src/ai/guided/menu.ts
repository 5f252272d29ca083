/** The actions and tools that a plan may choose from, and how the model is told of them. */
import { isTable } from '../../shared/file-types';
import type { ModelMessage } from '../../shared/models';
import type { Tool } from '../../shared/tools';
import { situation, standingPrompt, toolIndex } from '../context/system-prompt';
import { estimate } from '../context/tokens';
import { SEARCH_TOOLS } from '../tools/built-in';
import { summaryOf } from '../tools/describe';
import { offerTools, otherTools, type Offer } from '../tools/offer';
import type { Turn } from '../turn';
import { toolTokens, type Leave } from '../decoder';
import { spaced } from '../requests/structured';
import type { Action } from './actions/action';
import { chart } from './actions/chart';
import type { Job } from './agenda';
import { toolExamples } from './other-tools/examples';
import { ACTIONS, planExamples, planInstructions } from './plan';

/** It has no room for the examples of both files and tools. */
const SMALL_WINDOW = 4096;

function actionsOf({ workspace, overview }: Turn): Action[] {
  // A search has run for every message, so with all files in sight there is no more to gain from one.
  const isUseful = (action: Action): boolean =>
    action === chart ? !!workspace?.files.some(({ path }) => isTable(path)) : !action.exploratory || !overview?.whole;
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
  const { workspace, info } = turn;
  const showsTools = otherTools(turn).length > 0 && (!workspace || info.contextLength > SMALL_WINDOW);
  const examples = [
    ...(showsTools ? toolExamples(!!workspace) : []),
    ...(workspace ? planExamples(actionsOf(turn)) : []),
  ];
  const [other, real] = workspace ? ['from another folder', 'one'] : ['with other tools', 'ones'];
  return [
    { role: 'system', content: standingPrompt(turn, instructions) },
    ...examples.flatMap(([message, reply]): ModelMessage[] => [
      { role: 'user', content: message },
      { role: 'assistant', content: spaced(reply) },
    ]),
    { role: 'user', content: `Those were examples, ${other}. Now for the real ${real}.\n\n${situation(turn)}` },
    { role: 'assistant', content: `I will work with ${workspace ? 'these files' : 'the listed tools'}.` },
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
