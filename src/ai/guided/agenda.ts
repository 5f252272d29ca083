/** A plan's steps as jobs to carry out. */
import type { Tool } from '../../shared/tools';
import { SEARCH_TOOLS } from '../tools/built-in';
import type { Reach } from '../workspace/files-to-read';
import { mayBeTable } from '../workspace/tables';
import type { Action } from './actions/action';
import { copy, create, makeFolder } from './actions/create';
import { calculate } from './actions/calculate';
import { chart } from './actions/chart';
import { edit } from './actions/edit';
import { move, rename, sort } from './actions/move';
import { ANSWER, ASK, type Plan } from './plan';
import { sentencesIn } from '../../shared/sentences';

export interface Job {
  by: Action | Tool;
  /** In the plan's words. */
  wishes: string[];
  steps: number;
  isRetry?: boolean;
}

export const isAction = (by: Job['by']): by is Action => 'prepare' in by;

/** A tool whose server says nothing about it may be the only way to an answer. It runs only if the user allows it. */
export const surelyChanges = (by: Job['by']): boolean =>
  isAction(by) ? !!by.changes : by.effect !== undefined && by.effect !== 'reads';

export const has = (agenda: Job[], action: Job['by']): boolean => agenda.some(({ by }) => by === action);

const MAKE_THEIR_FOLDERS: Job['by'][] = [move, sort, create, copy];

const MAX_OWN_CHARS = 300;

export const sentencesOf = ({ about }: Plan): string[] => [...new Set(sentencesIn(about))];

/** Beside a calculation, a question that is only to be answered needs a query too. A change does its own sums. */
function stepsOf({ do: steps }: Plan, sentences: number): string[] {
  // A chart has a query of its own.
  if (steps.includes(chart.name)) return [chart.name, ...steps.filter((name) => name === create.name)];
  if (!steps.includes(calculate.name)) return steps;
  if (steps.every((name) => [calculate.name, ANSWER].includes(name))) return [calculate.name];
  const isSpare = steps.indexOf(calculate.name) > 0 && steps[0] === edit.name && sentences < steps.length;
  return isSpare ? steps.filter((name) => name !== calculate.name) : steps;
}

/** One action gets all of the plan's sentences. Several get one each, if there are as many. */
export function agendaOf(plan: Plan, known: Map<string, Job['by']>, message: string): Job[] {
  if (plan.do.includes(ASK)) return [];
  const sentences = sentencesOf(plan);
  const steps = stepsOf(plan, sentences.length);
  const isPaired = sentences.length === steps.length;
  const jobs: Job[] = [];
  for (const [at, name] of steps.entries()) {
    const by = known.get(name) === rename ? move : known.get(name);
    if (!by) continue;
    const paired = isPaired ? sentences.slice(at, at + 1) : new Set(steps).size === 1 ? sentences : [];
    const wishes = paired.length > 0 ? paired : [plan.about];
    // So that the user approves an action once.
    const same = isAction(by) ? jobs.find((job) => job.by === by) : undefined;
    if (same) Object.assign(same, { wishes: [...new Set([...same.wishes, ...wishes])], steps: same.steps + 1 });
    else jobs.push({ by, wishes, steps: 1 });
  }
  const makesFolders = jobs.some(({ by }) => MAKE_THEIR_FOLDERS.includes(by));
  // The plan was written before the file was seen, and may have dropped a word that decides the query.
  const own = sentencesIn(message);
  const isAsFine = own.length >= sentences.length && message.length <= MAX_OWN_CHARS && plan.language === 'English';
  const [only] = jobs.length === 1 ? jobs : [];
  // The sentences that the plan has none for only set the scene, and would each get a query of their own.
  const opening = own.length - sentences.length + 1;
  if (isAsFine && only?.by === calculate) only.wishes = [own.slice(0, opening).join(' '), ...own.slice(opening)];
  const hasTool = jobs.some(({ by }) => !isAction(by) && by !== SEARCH_TOOLS);
  const needed = jobs.filter(({ by }) => !(by === makeFolder && makesFolders) && !(by === SEARCH_TOOLS && hasTool));
  // The tools after the first are guesses, made before any result. Each is chosen when its turn comes.
  return needed.some(({ by }) => isAction(by))
    ? needed
    : needed.slice(0, 1).map((job) => ({ ...job, wishes: sentences }));
}

/** A file that only goes with the best is no candidate for a change. */
export function reachOf({ files = [] }: Plan, agenda: Job[]): Reach {
  const actions = agenda.flatMap(({ by }) => (isAction(by) ? [by] : []));
  if (files.length === 0 && agenda.length > 0 && !actions.some(({ needsFiles }) => needsFiles)) return 'named';
  if (actions.includes(chart) && files.some(mayBeTable)) return 'named';
  if (actions.some((action) => action.changes && action !== create)) return 'likely';
  // A table beside the one text that has the figures would be totalled in their place.
  if (actions.includes(calculate) && files.length === 1 && !files.some(mayBeTable)) return 'close';
  if (actions.includes(create) || actions.includes(calculate)) return 'related';
  return files.length > 1 || files.some(mayBeTable) ? 'wide' : 'close';
}
