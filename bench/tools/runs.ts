/** The three measurements: tasks, leaderboard cases and the wait for a first call. */
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { grade, resetFolder, snapshot } from './grade';
import { CATEGORIES, sampleLeaderboard, scoreCase } from './leaderboard';
import type { Ledger, RowKey } from './ledger';
import type { Method, Reply } from './methods/method';
import type { Suite } from './suite';

export interface Run {
  host: string;
  model: string;
  method: Method;
  ledger: Ledger;
}

/** One path for every task: a prompt that differs early would evict the model's cache. */
const FOLDER = join(tmpdir(), 'wrenchy-bench');

function keyOf({ model, method }: Run, suite: string, task: string): RowKey {
  return { model, method: method.name, version: method.version, suite, task };
}

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

/** Leaves the model loaded with nothing useful in its cache, as it is when a user first comes to it. */
async function clearCache({ host, model }: Run): Promise<void> {
  const body = JSON.stringify({ model, prompt: '1 2 3', raw: true, stream: false, options: { num_predict: 1 } });
  await (await fetch(`${host}/api/generate`, { method: 'POST', body })).text();
}

export async function runSuite(run: Run, suite: Suite): Promise<void> {
  const tasks = suite.tasks.filter((task) => !run.ledger.has(keyOf(run, suite.name, task.id)));
  if (tasks.length === 0) return;
  resetFolder(FOLDER, suite.files);
  const session = await run.method.open(suite.servers, FOLDER);
  try {
    for (const task of tasks) {
      const before = resetFolder(FOLDER, suite.files);
      const started = performance.now();
      const reply: Reply = await session.chat([...task.before, task.ask]);
      run.ledger.add({
        ...keyOf(run, suite.name, task.id),
        seconds: secondsSince(started),
        ...grade(task, reply.text, before, snapshot(FOLDER)),
        heldOut: task.heldOut,
        reply: reply.text,
        transcript: reply.transcript,
      });
    }
  } finally {
    await session.close();
  }
}

export async function runLeaderboard(run: Run, cache: string, offset: number): Promise<void> {
  for (const category of CATEGORIES) {
    for (const sample of sampleLeaderboard(cache, category, offset)) {
      const key = keyOf(run, `${offset === 0 ? 'leaderboard' : 'tuning'}:${category}`, sample.id);
      if (run.ledger.has(key)) continue;
      const started = performance.now();
      const { calls, transcript: steps } = await run.method.firstCalls(sample.question, sample.tools);
      const transcript = [sample.question, calls, sample.truth, ...steps];
      run.ledger.add({ ...key, done: scoreCase(sample, calls), seconds: secondsSince(started), transcript });
    }
  }
}

/** Times the suite's first task from Enter to a complete call, or to the end of a reply that has none. */
export async function runFirstCall(run: Run, suite: Suite): Promise<void> {
  resetFolder(FOLDER, suite.files);
  const session = await run.method.open(suite.servers, FOLDER);
  try {
    for (const start of session.headStart ? ['cold', 'head-start'] : ['cold']) {
      const key = keyOf(run, 'first-call', start);
      if (run.ledger.has(key)) continue;
      await session.loadModel?.();
      if (!session.loadModel) await clearCache(run);
      if (start === 'head-start') await session.headStart?.();
      const started = performance.now();
      const { firstCallMs } = await session.chat([suite.tasks[0]?.ask ?? '']);
      const seconds = firstCallMs === undefined ? secondsSince(started) : firstCallMs / 1000;
      run.ledger.add({ ...key, done: firstCallMs !== undefined, seconds });
    }
  } finally {
    await session.close();
  }
}
