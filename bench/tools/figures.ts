/** The figures behind the report and the chart. */
import { median } from '../statistics';
import type { Row } from './ledger';

const METHODS = { wrenchy: 'Wrenchy', native: 'Native tools' };

const labelOf = ({ method, variant }: Row): string => `${METHODS[method]}${variant && ` (${variant})`}`;
export const count = (rows: Row[], field: 'done' | 'harmed'): number => rows.filter((row) => row[field]).length;
export const timed = (rows: Row[]): Row[] => rows.filter((row) => !row.replayed && !row.cold);

export function groups(rows: Row[], by: (row: Row) => string): [string, Row[]][] {
  return [...new Set(rows.map(by))].map((name) => [name, rows.filter((row) => by(row) === name)]);
}

/** Wrenchy's first. */
export function byMethod(rows: Row[]): [string, Row[]][] {
  const rank = (label: string): number => Number(label === METHODS.native);
  return groups(rows, labelOf).sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b));
}

export interface Comparison {
  tasks: number;
  /** Medians: of each side's seconds, and of the tasks' own ratios. */
  ours: number;
  baseline: number;
  ratio: number;
}

function compare(pairs: [number, number][]): Comparison | undefined {
  if (pairs.length === 0) return undefined;
  return {
    tasks: pairs.length,
    ours: median(pairs.map(([ours]) => ours)),
    baseline: median(pairs.map(([, baseline]) => baseline)),
    ratio: median(pairs.map(([ours, baseline]) => ours / baseline)),
  };
}

/** Tasks that both ran on one machine, and that count in a timing. */
function pairsOf(ours: Row[], baseline: Row[]): [Row, Row][] {
  return timed(ours).flatMap((row): [Row, Row][] => {
    const other = timed(baseline).find(({ task, machine }) => task === row.task && machine === row.machine);
    return other ? [[row, other]] : [];
  });
}

/** Over the tasks in which both made a call. */
export function firstCalls(ours: Row[], baseline: Row[]): Comparison | undefined {
  return compare(
    pairsOf(ours, baseline).flatMap(([{ firstCallSeconds: a }, { firstCallSeconds: b }]): [number, number][] =>
      a === undefined || b === undefined ? [] : [[a, b]],
    ),
  );
}

/** Over the tasks that the baseline did. `done` is how many of them Wrenchy did, since failing can be quick. */
export function wholeTasks(ours: Row[], baseline: Row[]): (Comparison & { done: number }) | undefined {
  const pairs = pairsOf(ours, baseline).filter(([, other]) => other.done);
  const comparison = compare(pairs.map(([a, b]) => [a.seconds, b.seconds]));
  return comparison && { ...comparison, done: pairs.filter(([row]) => row.done).length };
}
