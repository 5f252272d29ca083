import { markdownTable } from '../../src/shared/markdown';
import { median } from '../statistics';
import { byMethod, count, firstCalls, groups, timed, wholeTasks, type Comparison } from './figures';
import type { Row } from './ledger';
import { fixedOf, type TaskSet } from './task';

const NO_DATA = 'no data';

function score(rows: Row[], size: number): string {
  if (rows.length === 0) return 'not run';
  return `${count(rows, 'done')} of ${rows.length}${rows.length < size ? ` (${size - rows.length} not run)` : ''}`;
}

function seconds(values: (number | undefined)[]): string {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? `${median(known).toFixed(1)} s (${known.length} timed)` : NO_DATA;
}

function scores({ tasks }: TaskSet, methods: [string, Row[]][]): string {
  const line = (label: string, cell: (rows: Row[]) => string | number): string[] => [
    label,
    ...methods.map(([, rows]) => String(cell(rows))),
  ];
  const part = (label: string, some: TaskSet['tasks']): string[] =>
    line(label, (rows) =>
      score(
        rows.filter((row) => some.some(({ id }) => id === row.task)),
        some.length,
      ),
    );
  const tokens = (label: string, field: 'prefix' | 'read' | 'written'): string[] =>
    line(label, (rows) => Math.round(rows.reduce((sum, row) => sum + row[field], 0) / rows.length));
  const kinds = [...new Set(tasks.map(({ kind }) => kind))];
  const fixed = fixedOf(tasks);
  const hasFixed = kinds.length > 1 && fixed.length === kinds.length * 2;
  return markdownTable([
    ['', ...methods.map(([label]) => label)],
    line('Tasks run', (rows) => `${rows.length} of ${tasks.length}`),
    part('**Done**', tasks),
    line('**Harmed**', (rows) => count(rows, 'harmed')),
    ...(hasFixed ? [part(`Done, the fixed ${fixed.length}`, fixed)] : []),
    ...(kinds.length > 1 ? kinds : []).map((kind) =>
      part(
        `Done, ${kind}`,
        tasks.filter((task) => task.kind === kind),
      ),
    ),
    tokens('Tokens read before Enter, mean', 'prefix'),
    tokens('Tokens read after Enter, estimated mean', 'read'),
    tokens('Tokens written, mean', 'written'),
    line('Enter to first call, median', (rows) => seconds(timed(rows).map((row) => row.firstCallSeconds))),
    line('Whole task, median', (rows) => seconds(timed(rows).map((row) => row.seconds))),
    line('Not timed: replayed, or started cold', (rows) => rows.length - timed(rows).length),
  ]);
}

const ratioText = ({ ratio, tasks, ours, baseline }: Comparison): string =>
  `median ratio ${ratio.toFixed(2)} over ${tasks} ${tasks === 1 ? 'task' : 'tasks'} (${ours.toFixed(1)} s against ${baseline.toFixed(1)} s)`;

function ratios(rows: Row[]): string[] {
  const baseline = rows.filter((row) => row.method === 'native');
  return byMethod(rows.filter((row) => row.method === 'wrenchy')).map(([label, ours]) => {
    const [first, whole] = [firstCalls(ours, baseline), wholeTasks(ours, baseline)];
    return [
      `${label} against native tools:\n`,
      `- Enter to first call, where both made one: ${first ? ratioText(first) : NO_DATA}`,
      `- A whole task, where the baseline did it: ${whole ? `${ratioText(whole)}, of which Wrenchy did ${whole.done}` : NO_DATA}`,
    ].join('\n');
  });
}

export function report(all: Row[], sets: TaskSet[]): string {
  const sections = groups(all, (row) => row.model).flatMap(([model, own]) => [
    `## ${model}`,
    `Run on ${[...new Set(own.map((row) => row.machine))].join(' and on ')}.`,
    ...sets.flatMap((set) => {
      const rows = own.filter((row) => row.set === set.name);
      return rows.length > 0 ? [`### ${set.name}`, scores(set, byMethod(rows)), ...ratios(rows)] : [];
    }),
  ]);
  return sections.join('\n\n') || 'There are no results.';
}
