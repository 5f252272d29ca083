import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { ollamaUrl } from '../../electron/models/host';
import { TOOL_MODES } from '../../src/shared/models';
import { LAB, openLab } from '../lab';
import { bfclTasks } from './bfcl/tasks';
import { groups } from './figures';
import { fileTasks } from './file-tasks';
import { jobTasks } from './jobs/tasks';
import { Ledger } from './ledger';
import { provenance, publish } from './publish';
import { report } from './report';
import { runModel, type Plan } from './run';
import { choose, type TaskSet } from './task';
import { transcripts } from './transcript';
import { engineVersion } from './versions';

const TASKS = join(import.meta.dirname, 'tasks');
const FIGURES = join(import.meta.dirname, '..', '..', 'docs', 'figures.md');
const DEFAULT_MODEL = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';
const METHODS = ['wrenchy', 'native'];

const command: Command = new Command('npm run bench:tools --')
  .argument('[sets...]', 'names from bench/tools/tasks, "jobs", "bfcl", or paths of task files', ['everyday'])
  .option('--task <ids-or-kinds...>', 'only these tasks')
  .option('--fixed', 'only the first and fourth task of each kind')
  .option(
    '--model <names...>',
    `in the Ollama already, or as for \`wrenchy setup --model\` (default: ${DEFAULT_MODEL})`,
  )
  .option('--host <address>', "a running Ollama to use instead of the benchmark's own")
  .addOption(new Option('--method <names...>', 'what gives the model its tools').choices(METHODS).default(METHODS))
  .addOption(new Option('--tool-mode <mode>', "Wrenchy's").choices(['auto', ...TOOL_MODES]).default('auto'))
  .option('--no-replay', 'ask the model every time, and run again the tasks that used a replayed reply')
  .option('--again', 'run the chosen tasks even if they have a result')
  .option('--no-run', 'only print the results that there are')
  .addOption(
    new Option('--show [which]', "print the chosen tasks' transcripts").choices(['all', 'failed']).preset('all'),
  )
  .addOption(new Option('--engine <version>', 'print or publish an earlier version').implies({ run: false }))
  .addOption(new Option('--publish', 'write the results of every set into docs/figures.md').implies({ run: false }))
  .option('--results <file>', 'where results are kept', join(LAB, 'results.jsonl'))
  .parse();
const options = command.opts<{
  task?: string[];
  fixed?: boolean;
  model?: string[];
  host?: string;
  method: Plan['methods'];
  toolMode: Plan['toolMode'];
  replay: boolean;
  again?: boolean;
  run: boolean;
  show?: 'all' | 'failed';
  engine?: string;
  publish?: boolean;
  results: string;
}>();

const ours = [...readdirSync(TASKS).map((name) => fileTasks(join(TASKS, name))), jobTasks(), bfclTasks()];
function setOf(given: string): TaskSet {
  const known = ours.find(({ name }) => name === given);
  if (known ?? existsSync(given)) return known ?? fileTasks(given);
  command.error(`"${given}" is neither a task file nor one of ${ours.map(({ name }) => name).join(', ')}.`);
}
const sets = (command.processedArgs[0] as string[]).map(setOf);
const chosen = sets.map((set) => ({ ...set, tasks: choose(set, options) }));
for (const word of options.task ?? [])
  if (!chosen.some(({ tasks }) => tasks.some(({ id, kind }) => word === id || word === kind)))
    command.error(`None of the chosen tasks has the id or kind "${word}".`);

const ledger = new Ledger(options.results);
const present = engineVersion();
const engines = { present, shown: options.engine ?? present };
const versions = groups(
  ledger.all().filter((row) => row.method === 'wrenchy' && row.fingerprint),
  (row) => row.version,
);
if ((options.engine ?? options.publish) && !versions.some(([version]) => version === engines.shown)) {
  const list = versions.map(([version, rows]) => `\n  ${version}: ${rows.length} rows, commit ${rows.at(-1)?.commit}`);
  command.error(`There are no results for engine ${engines.shown}. --engine takes:${list.join('') || ' nothing yet'}`);
}

const bare = (model: string): string => model.replace(/:latest$/, '');
let models = options.model?.map(bare);
if (options.run) {
  const lab = await openLab(options.host && ollamaUrl(options.host));
  process.once('exit', lab.close).once('SIGINT', () => process.exit(130));
  const { method: methods, toolMode, replay, again = false } = options;
  models = [];
  for (const source of options.model ?? [DEFAULT_MODEL]) {
    const model = bare(await lab.model(source));
    models.push(model);
    await runModel(lab.host, model, { sets: chosen, methods, toolMode, replay, again, engine: present }, ledger);
  }
}

const reported = options.publish ? ours : sets;
const rows = ledger.of(engines.shown, reported).filter(({ model }) => models?.includes(model) ?? true);
if (options.publish) publish(FIGURES, rows, engines);
const shown = rows.filter(
  (row) =>
    chosen.some(({ name, tasks }) => name === row.set && tasks.some(({ id }) => id === row.task)) &&
    options.method.includes(row.method) &&
    (options.toolMode === 'auto' || row.method !== 'wrenchy' || row.variant.startsWith(options.toolMode)) &&
    (options.show === 'all' || !row.done),
);
const output = options.show
  ? transcripts(shown) || 'There are no such results.'
  : `${provenance(rows, engines)}\n\n${report(rows, reported)}`;
// Exiting at once would cut a long output short in a pipe.
process.stdout.write(`\n${output}\n`, () => process.exit(0));
