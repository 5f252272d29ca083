/** Which tools a model is shown. Any other can still be called by its name. */
import { isEditableDocument, isTable } from '../../shared/file-types';
import type { Role } from '../../shared/profile';
import type { Tool } from '../../shared/tools';
import { jobToolsFor } from './job-tools';
import type { Turn } from '../turn';
import { isNamedIn, rankTools } from './rank';

export interface Offer {
  tools: Tool[];
  /** Each tool gets its first sentence, not its full description. */
  brief: boolean;
  /** The same for every question, so it can be part of the prompt's prefix. */
  stable: boolean;
  leftOut: { tool: Tool; why: string }[];
}

export interface OfferLimits {
  tokens: number;
  cost(tool: Tool, brief: boolean): number;
}

export interface Interest {
  question: string;
  /** Earlier questions, which a follow-up may lean on. */
  earlier: string;
  /** Tools that were used or searched for in this chat, newest first. */
  recent: Tool[];
}

/** Some endpoints refuse more. */
const MAX_TOOLS = 100;
/** How many a selection holds: more matches mostly add ways to be wrong. */
const SELECTED = 12;

/** One way to do each thing with the user's folders. Where roles overlap, the first that has a tool is taken. */
export function folderTools(turn: Turn): Tool[] {
  const { workspace } = turn;
  const has = (kind: (path: string) => boolean): boolean => !!workspace?.files.some(({ path }) => kind(path));
  const ways: Role[][] = [
    ['read', 'read-text'],
    turn.canSee ? ['view'] : [],
    ['search'],
    turn.overview?.whole && workspace?.tool('search') ? [] : ['find'],
    ['list'],
    ['query'],
    has(isTable) ? ['chart'] : [],
    ['edit'],
    has(isEditableDocument) ? ['edit-document'] : [],
    ['write'],
    ['write-document'],
    ['mkdir'],
    ['move-many', 'move'],
    ['delete'],
  ];
  return [...ways.flatMap((roles) => workspace?.tool(...roles) ?? []), ...jobToolsFor(workspace)];
}

export function otherTools(turn: Turn): Tool[] {
  return turn.toolbox.tools.filter((tool) => !turn.workspace?.has(tool));
}

/** All tools in full if they fit, else all in brief, else the best matches for the question. */
export function offerTools(tools: Tool[], limits: OfferLimits, interest: Interest): Offer {
  const total = (some: Tool[], brief: boolean): number => some.reduce((sum, tool) => sum + limits.cost(tool, brief), 0);
  for (const brief of tools.length <= MAX_TOOLS ? [false, true] : []) {
    if (total(tools, brief) <= limits.tokens) return { tools, brief, stable: true, leftOut: [] };
  }
  const named = tools.filter((tool) => isNamedIn(interest.question, tool));
  const matches = rankTools(tools, interest.question);
  const wanted = new Set([
    ...named,
    ...interest.recent.filter((tool) => tools.includes(tool)).slice(0, 5),
    ...matches,
    ...rankTools(tools, interest.earlier),
    ...tools,
  ]);
  const chosen = [...wanted].slice(0, Math.max(named.length, SELECTED));
  const brief = total(chosen, false) > limits.tokens;
  while (chosen.length > Math.max(1, named.length) && total(chosen, brief) > limits.tokens) chosen.pop();
  const why = (tool: Tool): string =>
    matches.includes(tool) ? 'no room, and others match better' : 'no room, and it does not match the question';
  return {
    tools: chosen,
    brief,
    stable: false,
    leftOut: tools.filter((tool) => !chosen.includes(tool)).map((tool) => ({ tool, why: why(tool) })),
  };
}
