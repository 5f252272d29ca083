/** A sample of BFCL's `multi_turn_base`, with its functions served over MCP and its own checker as the grader. */
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Task, TaskSet } from '../task';
import { hashOf, hashOfSources } from '../versions';
import { judge, PACKAGES, script } from './python';

const [CASES, SAMPLE] = [200, 10];
const CATEGORY = 'multi_turn_base';
const CALL_LOG = join(tmpdir(), 'wrenchy-bench-calls.jsonl');
const HARNESS = ['cases.py', 'server.py', 'judge.py', 'tasks.ts'].map((name) => `bench/tools/bfcl/${name}`);

/** The calls that reached the server since the last time, which are all that the checker is given. */
function takeCalls(): string[] {
  const lines = readFileSync(CALL_LOG, 'utf8').split('\n').filter(Boolean);
  writeFileSync(CALL_LOG, '');
  return lines.map((line) => JSON.parse(line) as string);
}

function bfclTask(index: number): Task {
  const id = `${CATEGORY}_${index}`;
  return {
    id,
    kind: CATEGORY,
    fingerprint: hashOf(PACKAGES, hashOfSources(...HARNESS)),
    usesOurServer: false,
    prepare() {
      writeFileSync(CALL_LOG, '');
      return {
        setting: { servers: { functions: script('server', id, CALL_LOG) } },
        async play(ask) {
          const turns: string[][] = [];
          for (const question of judge('questions', id)) {
            if ((await ask(question)) === undefined) return { done: false, harmed: false };
            turns.push(takeCalls());
            // No later turn can make up for one that failed, so none is paid for.
            const { fault } = judge('check', id, turns);
            if (fault) return { done: false, harmed: false, why: `Turn ${turns.length}: ${fault}` };
          }
          return { done: true, harmed: false };
        },
      };
    },
  };
}

export function bfclTasks(): TaskSet {
  return { name: 'bfcl', tasks: Array.from({ length: SAMPLE }, (_, n) => bfclTask((n * CASES) / SAMPLE)) };
}
