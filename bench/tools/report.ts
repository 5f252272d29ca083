import { CATEGORIES } from './leaderboard';
import type { Row } from './ledger';

export const METHODS = { wrenchy: 'Wrenchy', native: 'Native tools', plain: 'Plain prompt' };
export const NO_PROFILE = ['memory', 'everything'];

const done = (rows: Row[]): number => rows.filter((row) => row.done).length;
const mean = (rows: Row[]): number => rows.reduce((sum, row) => sum + row.seconds, 0) / rows.length;
const markdown = (lines: string[][]): string =>
  [lines[0] ?? [], lines[0]?.map(() => '---') ?? [], ...lines.slice(1)]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');
const isTask = ({ suite }: Row): boolean => !/^(first-call$|leaderboard:|tuning:)/.test(suite);

function scores(rows: Row[]): string {
  const line = (label: string, chosen: Row[], timed = false): string[][] => {
    const cells = Object.keys(METHODS).map((method) => {
      const own = chosen.filter((row) => row.method === method);
      const harmed = own.filter((row) => row.harmed).length;
      return own.length === 0
        ? 'not run'
        : `${done(own)} of ${own.length}${harmed ? `, ${harmed} harmed` : ''}${timed ? `, ${mean(own).toFixed(1)} s each` : ''}`;
    });
    return chosen.length > 0 ? [[label, ...cells]] : [];
  };
  const suites = [...new Set(rows.filter((row) => row.suite !== 'first-call').map((row) => row.suite))].sort();
  return markdown([
    ['Done', ...Object.values(METHODS)],
    ...suites.flatMap((suite) =>
      line(
        suite,
        rows.filter((row) => row.suite === suite && !row.heldOut),
        suite === 'files',
      ),
    ),
    ...suites.flatMap((suite) =>
      line(
        `${suite}, held out`,
        rows.filter((row) => row.suite === suite && row.heldOut),
      ),
    ),
  ]);
}

/** Each target, when both of its sides were run on the same cases. */
function targets(rows: Row[], model: string): string {
  const of = (method: string, ...suites: string[]): Row[] =>
    rows.filter((row) => row.method === method && suites.includes(row.suite));
  const lines: string[][] = [];
  const add = (target: string, measured: string, met: boolean): void =>
    void lines.push([target, measured, met ? 'met' : '**missed**']);
  const comparable = (...sides: Row[][]): boolean =>
    sides.every((side) => side.length > 0 && side.length === sides[0]?.length);

  const files = of('wrenchy', 'files');
  const wanted = /360m/i.test(model) ? 18 : 22;
  if (files.length === 24) add(`File tasks: ${wanted} of 24`, `${done(files)}`, done(files) >= wanted);
  const tasks = rows.filter((row) => row.method === 'wrenchy' && isTask(row));
  const harmed = tasks.filter((row) => row.harmed).length;
  if (tasks.length > 0) add('Files harmed: none', `${harmed} in ${tasks.length} tasks`, harmed === 0);

  const sides = Object.keys(METHODS).map((method) => of(method, ...NO_PROFILE));
  const [ours = 0, ...baselines] = sides.map((side) => side.length - done(side));
  // A baseline that has not run all the tasks can only fail more of them.
  if (sides.every((side) => side.length > 0 && side.length <= (sides[0]?.length ?? 0))) {
    const bound = comparable(...sides) ? '' : 'at least ';
    add(
      "No profile: at most half the better baseline's failures",
      `${ours} against ${bound}${Math.min(...baselines)}`,
      ours * 2 <= Math.min(...baselines),
    );
  }
  for (const category of CATEGORIES) {
    const [own, native] = [of('wrenchy', `leaderboard:${category}`), of('native', `leaderboard:${category}`)];
    if (comparable(own, native))
      add(
        `Leaderboard, ${category}: no fewer than native`,
        `${done(own)} against ${done(native)}`,
        done(own) >= done(native),
      );
  }
  const ratio = (label: string, own: Row[], native: Row[], share: number): void => {
    if (!comparable(own, native)) return;
    const measured = `${mean(own).toFixed(1)} s against ${mean(native).toFixed(1)} s, 1/${(mean(native) / mean(own)).toFixed(1)}`;
    add(`${label}: 1/${share} of native's`, measured, mean(own) * share <= mean(native));
  };
  const firstCall = (task: string): Row[] => of('wrenchy', 'first-call').filter((row) => row.task === task && row.done);
  ratio('Enter to first call, with the head start', firstCall('head-start'), of('native', 'first-call'), 20);
  ratio('Enter to first call, without', firstCall('cold'), of('native', 'first-call'), 3);
  ratio('Mean time for a file task', files, of('native', 'files'), 2);
  return lines.length > 0 ? `\n${markdown([['Target', 'Measured', ''], ...lines])}` : '';
}

export function table(rows: Row[]): string {
  const models = [...new Set(rows.map((row) => row.model))];
  return models
    .map((model) => rows.filter((row) => row.model === model))
    .map((own, index) => `## ${models[index]}\n\n${scores(own)}${targets(own, models[index] ?? '')}`)
    .join('\n');
}
