/** Checks the harness without a model: over MCP, the ground truth must pass every case and doing nothing must pass none. */
import { openToolbox } from '../methods/toolbox';
import type { Task } from '../task';
import { judge } from './python';
import { bfclTasks } from './tasks';

async function passes(task: Task, playTruth: boolean): Promise<boolean> {
  const { setting, play } = task.prepare();
  const turns = playTruth ? judge('truth', task.id) : [];
  const toolbox = await openToolbox(Object.values(setting.servers));
  try {
    const { done, why } = await play(async () => {
      for (const call of turns.shift() ?? []) await toolbox.call(call.name, call.arguments);
      return '';
    });
    if (done !== playTruth) console.log(`${task.id}: ${why ?? 'passed with no call'}`);
    return done;
  } finally {
    await toolbox.close();
  }
}

const { tasks } = bfclTasks();
for (const playTruth of [true, false]) {
  let passed = 0;
  for (const task of tasks) if (await passes(task, playTruth)) passed++;
  console.log(`${playTruth ? 'The ground truth' : 'Doing nothing'}: ${passed} of ${tasks.length}`);
  if (passed !== (playTruth ? tasks.length : 0)) process.exitCode = 1;
}
