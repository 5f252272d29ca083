import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chart } from './chart';
import type { Row } from './ledger';
import { report } from './report';
import type { TaskSet } from './task';

/** The sets that the project is judged by. They come first on the page, and the chart has only these. */
const MAIN = ['scouts', 'everyday', 'files', 'bfcl'];

export interface Engines {
  shown: string;
  present: string;
}

/** Which engine the rows are from, and whether it is still the present one. */
export function provenance(rows: Row[], { shown, present }: Engines): string {
  const commit = rows.findLast((row) => row.method === 'wrenchy')?.commit;
  const engine = `engine version \`${shown}\`${commit ? ` (commit \`${commit}\`)` : ''}`;
  return shown === present
    ? `Wrenchy's figures are from ${engine}.`
    : `Wrenchy's figures are from **an earlier engine**, ${engine}. The code has changed since, to version \`${present}\`.`;
}

export function publish(docs: string, rows: Row[], sets: TaskSet[], engines: Engines): void {
  const main = MAIN.flatMap((name) => sets.filter((set) => set.name === name));
  const page = [
    '# Benchmark results',
    'Written by `npm run bench:tools -- --publish`. The method is in [benchmark.md](benchmark.md). All sets but `bfcl` are model-written and model-labelled. With so few tasks, a difference of two or three is noise.',
    provenance(rows, engines),
    report(rows, [...new Set([...main, ...sets])]),
  ];
  writeFileSync(join(docs, 'benchmark-results.md'), `${page.join('\n\n')}\n`);
  writeFileSync(join(docs, 'images', 'benchmark.svg'), chart(rows, main));
}
