import { readFileSync, writeFileSync } from 'node:fs';
import { markdownTable } from '../../src/shared/markdown';
import { byMethod, count, groups } from './figures';
import type { Row } from './ledger';

const PUBLISHED = /(?<=<!-- bench:tools -->)[^]*(?=<!-- \/bench:tools -->)/;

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

/** Rewrites the marked part of the page of figures. */
export function publish(page: string, rows: Row[], engines: Engines): void {
  const lines = groups(rows, ({ model }) => model).flatMap(([model, own]) =>
    groups(own, ({ set }) => set).flatMap(([set, inSet]) =>
      byMethod(inSet).map(([method, some]) => [
        model,
        `\`${set}\``,
        method,
        `${count(some, 'done')} of ${some.length}`,
        String(count(some, 'harmed')),
      ]),
    ),
  );
  const table = markdownTable([['Model', 'Tasks', 'Method', 'Done', 'Harmed'], ...lines]);
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(PUBLISHED, () => `\n\n${provenance(rows, engines)}\n\n${table}\n\n`),
  );
}
