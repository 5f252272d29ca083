/** The web pages that a message names are read as its files are. A small model would miscopy a long address. */
import { addressesIn } from '../checks/addresses';
import { READ_WHOLE } from '../tools/job-tools';
import type { Turn } from '../turn';
import type { Call } from './actions/action';
import { calculate } from './actions/calculate';
import { create } from './actions/create';
import { whatFor } from './actions/whole-document';
import { isAction, type Job } from './agenda';
import { taskFor } from './plan-review/large-job';
import type { Plan } from './plan';

const MAX_PAGES = 3;

/** The calls that read them, and the jobs that are left. Nothing is read for a plan that only changes other things. */
export async function pagesFor(turn: Turn, plan: Plan, agenda: Job[]): Promise<[Call[], Job[]]> {
  const { fetcher, current } = turn;
  const urls = fetcher && turn.calls.length === 0 ? addressesIn(current.question).slice(0, MAX_PAGES) : [];
  const readsPage = ({ by }: Job): boolean =>
    isAction(by) ? !!by.exploratory || (by === calculate && !plan.files?.length) : by.server === fetcher?.server;
  const left = agenda.filter((job) => !readsPage(job));
  const [first] = urls;
  if (!fetcher || !first || (left.length === agenda.length && left.some(({ by }) => by !== create)))
    return [[], agenda];
  const task = urls.length === 1 && (await taskFor(turn, plan, first));
  const what = task ? await whatFor(turn, plan, task) : undefined;
  if (what !== undefined) return [[{ tool: READ_WHOLE, values: { path: first, task, what } }], left];
  return [urls.map((url) => ({ tool: fetcher, values: { url, query: plan.about } })), left];
}
