/** Which tools a request may use, best first, from the model's weights and the request's own words. */
import { words } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { effectOf, effectOfVerb } from '../tools/effect';
import { isNamedIn } from '../tools/rank';
import { isQuestion } from './flow';
import { relevance } from './relevance';

/** The share of the model's weight that changing tools need: on its own, and when the request has their verb. */
const CHANGE_SHARE = { alone: 0.55, withVerb: 0.1, inQuestion: 0.6 };
const MAX_RELEVANCE = 8;
const OPENING_WORDS = 4;

export const changes = (tool: Tool): boolean => effectOf(tool) === 'changes' || effectOf(tool) === 'destroys';

/** A one-word name such as "echo" or "search" may just be a word of the request. */
export const isAskedFor = (request: string, tool: Tool): boolean => /[_.-]/.test(tool.name) && isNamedIn(request, tool);

/** A small model leans towards the first tool that it is shown, so those that change nothing come first. */
export function safestFirst(tools: Tool[]): Tool[] {
  const risk = (tool: Tool): number => Number(changes(tool)) + Number(effectOf(tool) === 'destroys');
  return tools.toSorted((a, b) => risk(a) - risk(b));
}

/** What the request orders, if it opens with a verb for a change or uses one of a changing tool's. */
function orderedEffect(request: string, changing: Tool[]): Tool['effect'] {
  const opening = isQuestion(request) ? undefined : effectOfVerb(words(request)[0] ?? '');
  if (opening) return opening;
  const start = words(request).slice(0, OPENING_WORDS);
  const echoed = changing.find(
    (tool) =>
      isAskedFor(request, tool) ||
      words(tool.name).some((word) => start.includes(word) && (effectOfVerb(word) || word === words(tool.name)[0])),
  );
  return echoed && effectOf(echoed);
}

/** Changing tools are among them only if the request asks for a change. That is decided here, before any result can sway it. */
export function rankFor(request: string, tools: Tool[], weightOf: (tool: Tool) => number): Tool[] {
  const sum = (some: Tool[]): number => some.reduce((total, tool) => total + weightOf(tool), 0);
  const changing = tools.filter(changes);
  const ordered = orderedEffect(request, changing);
  const isOrdered = ordered === 'changes' || ordered === 'destroys';
  const needed = isQuestion(request)
    ? isOrdered
      ? CHANGE_SHARE.inQuestion
      : Infinity
    : CHANGE_SHARE[isOrdered ? 'withVerb' : 'alone'];
  const mayChange = sum(changing) >= needed * sum(tools) && sum(changing) > 0;
  const allowed = tools.filter(
    (tool) => !changes(tool) || (mayChange && (effectOf(tool) !== 'destroys' || ordered === 'destroys')),
  );
  // The weights favour the list's start and the words don't, so the weights count for less.
  const score = (tool: Tool): number =>
    Math.sqrt(weightOf(tool) + 0.002) * 3 ** Math.min(MAX_RELEVANCE, relevance(request, tool));
  const tier = (tool: Tool): number =>
    Number(isAskedFor(request, tool)) * 2 + Number(isOrdered && effectOf(tool) === ordered);
  return allowed.sort((a, b) => tier(b) - tier(a) || score(b) - score(a));
}
