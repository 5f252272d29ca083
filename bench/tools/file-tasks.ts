/** The tasks of a task file, played in a real folder and graded by what becomes of it. */
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { grade, resetFolder, snapshot } from './grade';
import { launchOf } from './servers';
import { loadSuite } from './suite';
import type { TaskSet } from './task';
import { hashOf, hashOfSources } from './versions';

/** One path for every task: a prompt that differs early would evict the model's cache. */
export const FOLDER = join(tmpdir(), 'wrenchy-bench');
const OLLAMA_DEFAULT_WINDOW = 4096;
const HARNESS = [
  ...['grade', 'suite', 'servers', 'crowd-server'].map((name) => `bench/tools/${name}.ts`),
  'tests/support/documents.ts',
];

export function fileTasks(path: string): TaskSet {
  const { name, servers, files, recipe, tasks } = loadSuite(path);
  const surroundings = hashOf(recipe, hashOfSources(...HARNESS));
  const setting = {
    servers: Object.fromEntries(servers.map((kind) => [kind, launchOf(kind, FOLDER)])),
    folder: servers.includes('filesystem') ? FOLDER : undefined,
    contextLength: servers.includes('crowd') ? OLLAMA_DEFAULT_WINDOW : undefined,
  };
  return {
    name,
    tasks: tasks.map((task) => ({
      id: task.id,
      kind: task.kind,
      fingerprint: hashOf(surroundings, task),
      usesOurServer: servers.includes('documents'),
      prepare() {
        const before = resetFolder(FOLDER, files);
        return {
          setting,
          async play(ask) {
            let reply: string | undefined;
            for (const text of [...task.before, task.ask]) if ((reply = await ask(text)) === undefined) break;
            const { done, harmed } = grade(task, reply ?? '', before, snapshot(FOLDER));
            return { done: done && reply !== undefined, harmed };
          },
        };
      },
    })),
  };
}
