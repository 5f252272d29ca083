/** Runs, for one model, the chosen tasks that have no result yet. */
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Ollama } from 'ollama';
import type { Settings } from '../../src/shared/settings';
import { LAB } from '../lab';
import { attempt } from './attempt';
import type { Ledger } from './ledger';
import type { Method } from './methods/method';
import { native } from './methods/native';
import { wrenchy } from './methods/wrenchy';
import { openProxy } from './proxy/proxy';
import { Recordings } from './proxy/recordings';
import type { TaskSet } from './task';
import { headline } from './transcript';
import { versionOf } from './versions';

export interface Plan {
  sets: TaskSet[];
  methods: Method['name'][];
  toolMode: Settings['toolMode'];
  replay: boolean;
  /** Tasks that have a result run too. */
  again: boolean;
  engine: string;
}

function circumstances(): { commit: string; machine: string } {
  const git = spawnSync('git', ['describe', '--always', '--dirty'], { cwd: import.meta.dirname, encoding: 'utf8' });
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? 'an unknown processor'}`;
  return { commit: git.status === 0 ? git.stdout.trim() : 'unknown', machine };
}

export async function runModel(host: string, model: string, plan: Plan, ledger: Ledger): Promise<void> {
  const { models } = await new Ollama({ host }).list();
  const digest = models.find(({ name }) => name === model || name === `${model}:latest`)?.digest ?? '';
  const embeddings = models.some(({ name, details }) => /embed|bert/i.test(`${name} ${details.family}`));
  const proxy = await openProxy(host, new Recordings(join(LAB, 'replies'), digest), plan.replay);
  const where = circumstances();
  try {
    for (const name of plan.methods) {
      const method =
        name === 'wrenchy' ? wrenchy(proxy.host, model, plan.toolMode, embeddings) : await native(proxy.host, model);
      if (!method) {
        console.log(`${model} has no native tools, so it has no baseline.`);
        continue;
      }
      for (const set of plan.sets) {
        for (const task of set.tasks) {
          const key = {
            model,
            digest,
            method: name,
            variant: method.variant,
            version: versionOf(name, task, plan.engine),
            set: set.name,
            task: task.id,
            fingerprint: task.fingerprint,
          };
          let row = ledger.get(key);
          if (!row || plan.again || (row.replayed && !plan.replay))
            ledger.add((row = { ...key, kind: task.kind, ...where, ...(await attempt(task, method, proxy)) }));
          console.log(headline(row));
        }
      }
    }
  } finally {
    proxy.close();
  }
}
