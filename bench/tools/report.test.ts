import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../tests/support/world';
import { fileTasks } from './file-tasks';
import { Ledger } from './ledger';
import { provenance, publish } from './publish';
import { report } from './report';
import { choose } from './task';
import { versionOf } from './versions';

const set = fileTasks(join(import.meta.dirname, 'tasks', 'everyday.json'));

function row(method, index, more = {}) {
  const task = set.tasks[index];
  return {
    ...{ model: 'm', digest: 'a', method, variant: '', version: versionOf(method, task, 'new'), machine: 'x' },
    ...{ set: set.name, task: task.id, kind: task.kind, fingerprint: task.fingerprint, commit: 'c0ffee' },
    ...{ done: true, harmed: false, replayed: false, seconds: 10, prefix: 0, read: 0, written: 0, transcript: [] },
    ...more,
  };
}

test('tasks are chosen by id, by kind, or as the fixed 16', () => {
  const ids = (options) => choose(set, options).map(({ id }) => id);
  expect(ids({ fixed: true })).toHaveLength(16);
  expect(ids({ fixed: true, task: ['edit', 'table-4'] })).toEqual(['table-4', 'edit-1', 'edit-4']);
});

test('ratios leave out replayed rows, and whole tasks that the baseline failed', () => {
  const text = report(
    [
      row('wrenchy', 0, { firstCallSeconds: 2, seconds: 5, done: false }),
      row('native', 0, { firstCallSeconds: 8 }),
      row('wrenchy', 1, { firstCallSeconds: 0, seconds: 0, replayed: true }),
      row('native', 1, { firstCallSeconds: 8 }),
      row('wrenchy', 2, { firstCallSeconds: 1, seconds: 90 }),
      row('native', 2, { done: false }),
    ],
    [set],
  );
  expect(text).toContain('made one: median ratio 0.25 over 1 task ');
  expect(text).toContain('did it: median ratio 0.50 over 1 task (5.0 s against 10.0 s), of which Wrenchy did 0');
});

test('what was not run or measured is said', () => {
  const rows = [row('wrenchy', 0), row('native', 0, { done: false, harmed: true })];
  expect(report(rows, [set])).toContain('| **Done** | 1 of 1 (47 not run) | 0 of 1 (47 not run) |');
  expect(report(rows, [set])).toMatch(/made one: no data\n.*did it: no data/);
  const page = join(
    tempFolder({ 'figures.md': 'Before <!-- bench:tools -->old<!-- /bench:tools --> after' }),
    'figures.md',
  );
  publish(page, rows, { shown: 'new', present: 'new' });
  expect(readFileSync(page, 'utf8')).toMatch(/^Before <!-- bench:tools -->\n[^]*\| 0 of 1 \| 1 \|[^]*--> after$/);
});

test("an earlier engine's rows are found again with the baseline's, and named as earlier", () => {
  const folder = mkdtempSync(join(tmpdir(), 'wrenchy-results-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'results.jsonl');
  const [old, baseline] = [row('wrenchy', 0, { version: 'old' }), row('native', 0)];
  const changedTask = row('wrenchy', 1, { version: 'old', fingerprint: 'before' });
  for (const one of [old, baseline, changedTask, row('wrenchy', 0)]) new Ledger(path).add(one);
  const rows = new Ledger(path).of('old', [set]);
  expect(rows).toEqual([old, baseline]);
  expect(provenance(rows, { shown: 'old', present: 'new' })).toMatch(/earlier engine.*`old` \(commit `c0ffee`\)/);
});
