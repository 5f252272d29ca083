import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { ollamaUrl } from '../../electron/models/host';
import { LAB, openLab } from '../lab';
import { chart } from './chart';
import { Ledger } from './ledger';
import { nativeBaseline, plainBaseline } from './methods/baselines';
import type { Method } from './methods/method';
import { engineVersion, wrenchy } from './methods/wrenchy';
import { table } from './report';
import { runFirstCall, runLeaderboard, runSuite } from './runs';
import { loadSuite } from './suite';

const TASKS = join(import.meta.dirname, 'tasks');
const DOCS = join(import.meta.dirname, '..', '..', 'docs');
/** Leaderboard cases for tuning lie between the reported ones. */
const TUNING_OFFSET = 3;

const command = new Command('npm run bench:tools --')
  .argument('[task-files...]', 'run only these (default: all of ours, the leaderboard and the first call)')
  .option('--model <names...>', 'as for `wrenchy setup --model`', ['HuggingFaceTB/SmolLM2-1.7B-Instruct'])
  .option('--host <address>', "an Ollama to use instead of the benchmark's own")
  .option('--method <names...>', 'wrenchy, native or plain', ['wrenchy', 'native', 'plain'])
  .option('--only <parts...>', 'tasks, leaderboard or first-call; "nothing" just prints the results')
  .option('--tuning', 'leave out the held-out tasks, and use other leaderboard cases')
  .option('--results <file>', 'where results are kept; delete it to start over', join(LAB, 'results.jsonl'))
  .option('--publish', 'write the table and the chart into docs/')
  .parse();
const options = command.opts<{
  model: string[];
  host?: string;
  method: string[];
  only?: string[];
  tuning?: boolean;
  results: string;
  publish?: boolean;
}>();

const paths = command.args.length > 0 ? command.args : readdirSync(TASKS).map((name) => join(TASKS, name));
const suites = paths
  .map(loadSuite)
  .map((suite) => ({ ...suite, tasks: suite.tasks.filter((task) => !options.tuning || !task.heldOut) }));
const parts = options.only ?? (command.args.length > 0 ? ['tasks'] : ['tasks', 'first-call', 'leaderboard']);
const ledger = new Ledger(options.results);

if (!parts.includes('nothing')) {
  const lab = await openLab(options.host && ollamaUrl(options.host));
  process.once('exit', lab.close).once('SIGINT', () => process.exit(130));
  const methods: Record<string, (host: string, model: string) => Method | Promise<Method>> = {
    wrenchy,
    native: nativeBaseline,
    plain: plainBaseline,
  };
  for (const source of options.model) {
    const model = await lab.model(source);
    for (const name of options.method) {
      const method = await (methods[name] ?? command.error(`There is no method "${name}".`))(lab.host, model);
      const run = { host: lab.host, model, method, ledger };
      if (parts.includes('first-call') && name !== 'plain')
        await runFirstCall(run, loadSuite(join(TASKS, 'files.json')));
      if (parts.includes('tasks')) for (const suite of suites) await runSuite(run, suite);
      if (parts.includes('leaderboard') && name !== 'plain')
        await runLeaderboard(run, LAB, options.tuning ? TUNING_OFFSET : 0);
    }
  }
}

const version = engineVersion();
const rows = ledger.all().filter((row) => row.method !== 'wrenchy' || row.version === version);
console.log(`\n${table(rows)}`);
if (options.publish) {
  writeFileSync(
    join(DOCS, 'benchmark-results.md'),
    `# Benchmark results\n\nWritten by \`npm run bench:tools -- --publish\`. The method is in [benchmark.md](benchmark.md).\n\n${table(rows)}`,
  );
  writeFileSync(join(DOCS, 'images', 'benchmark.svg'), chart(rows));
}
process.exit(0);
