/** Measures the real window against its speed targets. Name measurements to run only those. It needs Linux. */
import { cpus } from 'node:os';
import { opening, search } from './history';
import { idle, launch } from './launch';
import { openStage, type Row, type Stage } from './stage';
import { manyTurns, streaming } from './turns';

const MEASUREMENTS: Record<string, (stage: Stage) => Promise<Row[]>> = {
  launch,
  idle,
  opening,
  streaming,
  search,
  turns: manyTurns,
};

function lineOf({ what, measured, baseline, value, limit, isCount }: Row): string {
  const target = limit === undefined ? '' : `${isCount ? 'none' : `${limit} ×`}, ${value <= limit ? 'met' : 'missed'}`;
  return `| ${[what, measured, baseline, isCount ? '' : `${value.toFixed(2)} ×`, target].join(' | ')} |`;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASUREMENTS);
const chosen = names.map((name) => {
  if (MEASUREMENTS[name]) return MEASUREMENTS[name];
  throw new Error(`There is no measurement "${name}". There are: ${Object.keys(MEASUREMENTS).join(', ')}.`);
});
if (process.platform !== 'linux') throw new Error('This benchmark reads memory from /proc, so it needs Linux.');

const stage = await openStage();
console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}\n\n| What | Measured | Baseline | Ratio | Target |\n| - | - | - | - | - |`,
);
try {
  for (const measure of chosen) {
    for (const row of await measure(stage)) {
      console.log(lineOf(row));
      if (!(row.value <= (row.limit ?? Infinity))) process.exitCode = 1;
    }
  }
} finally {
  stage.close();
}
