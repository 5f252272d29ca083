#!/usr/bin/env node
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { problemOf } from '../../src/shared/errors';
import { TOOL_MODES } from '../../src/shared/models';
import { MAX_STEPS } from '../../src/shared/settings';
import { EXAMPLE_NAMES, type ExampleName } from '../mcp/examples';
import { VERSION } from '../system/version';
import { ask, type AskOptions } from './ask';
import { call } from './call';
import { history, type HistoryOptions } from './history';
import { install, type InstallOptions } from './install';
import { runRoutine, type RunOptions } from './run';
import { serve, type ServeOptions } from './serve';
import { withSession, type CommonOptions, type Session } from './session';
import { setup } from './setup';
import { note, print } from './terminal';
import { tools } from './tools';
import { undoOrRedo } from './undo';

const ROOT = join(import.meta.dirname, '..', '..');
const HOST_HELP = "Ollama's address, or an OpenAI-compatible one that ends in /v1, with its key in WRENCHY_API_KEY";

async function run(
  options: CommonOptions,
  command: (session: Session) => Promise<number>,
  endsWithDone = false,
): Promise<void> {
  process.exitCode = await withSession(import.meta.dirname, options, command).catch((thrown: unknown) => {
    const error = problemOf(thrown);
    if (endsWithDone) print(`${JSON.stringify({ type: 'done', reason: 'error', text: '', error })}\n`);
    note(error.message);
    return 1;
  });
}

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

const collect = (text: string, all: string[] = []): string[] => [...all, text];

function addExample(text: string, all: ExampleName[] = []): ExampleName[] {
  const name = EXAMPLE_NAMES.find((candidate) => candidate === text.toLowerCase());
  if (name) return [...all, name];
  throw new InvalidArgumentError(`The examples are ${EXAMPLE_NAMES.join(' and ')}.`);
}

const program = new Command('wrenchy')
  .description('A chat that gives local models working tools. Without a command, it opens the app.')
  .version(VERSION);

const withServers = (usage: string, description: string): Command =>
  program
    .command(usage)
    .description(description)
    .option('--mcp-config <file>', 'use the servers in this file instead of the stored ones')
    .option('--folder <dir>', 'give the file tools this folder (may be repeated)', collect)
    .option('--example <name>', `add an example server and its shortcuts: ${EXAMPLE_NAMES.join(' or ')}`, addExample)
    .option('--web', 'add the tools that read web pages and search the web')
    .option('--json', 'print JSON');

withServers('ask <question...>', 'ask a model, with tools')
  .option('--chat <id>', 'continue the stored chat with this id, or "last"')
  .option('--project <name>', 'ask in this project, with its folders, instructions and memories')
  .option('--model <name>', "the model (default: the chat's own, or the one chosen in the app)")
  .option('--host <url>', HOST_HELP)
  .option('--attach <file>', 'attach a file; may be repeated', collect)
  .option('--no-tools', 'send no tools')
  .addOption(new Option('--tool-mode <mode>', 'how tools are put to the model').choices(['auto', ...TOOL_MODES]))
  .option('--max-steps <n>', 'the most rounds of calls', wholeNumber(1, MAX_STEPS))
  .option('--yes', 'approve calls that would ask')
  .action((question: string[], options: AskOptions) =>
    run(options, (session) => ask(session, question.join(' '), options), options.json),
  );

withServers('run <name>', 'run a routine')
  .option('--set <name=value>', 'fill one of its blanks; may be repeated', collect)
  .option('--model <name>', "the model (default: the routine's own)")
  .option('--host <url>', HOST_HELP)
  .option('--yes', 'approve calls that would ask')
  .action((name: string, options: RunOptions) =>
    run(options, (session) => runRoutine(session, name, options), options.json),
  );

withServers('tools', 'list the tools').action((options: CommonOptions) =>
  run(options, (session) => tools(session, options)),
);

withServers('call <tool> [json]', 'run one tool')
  .option('--yes', 'approve the call if it would ask')
  .action((tool: string, json: string | undefined, options: CommonOptions) =>
    run(options, (session) => call(session, tool, json ?? '{}', options)),
  );

withServers('serve', 'offer the tools to other programs, over HTTP on this machine')
  .option('--port <n>', 'the port, or 0 for a free one', wholeNumber(0, 65_535), 8765)
  .addOption(new Option('--token <token>', 'the bearer token (default: a random one)').env('WRENCHY_TOKEN'))
  .option('--rate-limit <n>', 'requests a second, with bursts of ten times as many', wholeNumber(1, 1_000_000), 120)
  .option('--model <name>', 'the model for messages that no shortcut answers')
  .option('--host <url>', HOST_HELP)
  .option('--yes', 'approve calls that would ask')
  .action((options: ServeOptions) => run(options, (session) => serve(session, options)));

program
  .command('history [path]')
  .description('list the changes to files, newest first, or only those to one file or folder')
  .option('--limit <n>', 'the most turns to list', wholeNumber(1, 1_000_000))
  .option('--all', 'list every turn and every file')
  .option('--json', 'print JSON')
  .action((path: string | undefined, options: HistoryOptions) =>
    run(options, (session) => history(session, path, options)),
  );

for (const [direction, description] of [
  ['undo', 'take back the last turn that changed files, or the turn or file with this id'],
  ['redo', 'make again what was last undone, or the turn or file with this id'],
] as const)
  program
    .command(`${direction} [id]`)
    .description(description)
    .option('--yes', `also ${direction} files that have changed since`)
    .action((id: string | undefined, options: CommonOptions) =>
      run(options, (session) => undoOrRedo(session, direction, id, options)),
    );

program
  .command('setup')
  .description('find or install Ollama, and get a model')
  .option('--model <name>', "a name in Ollama's library, a Hugging Face owner/name, or a GGUF file or folder")
  .option('--yes', 'install and download without asking')
  .action((options: CommonOptions) => run(options, (session) => setup(session, options)));

program
  .command('install <file>')
  .description('install or update a server from an .mcpb bundle')
  .option('--set <name=value>', 'give one of its settings; may be repeated', collect)
  .option('--trust', 'let the tools that it marks as read-only run without asking')
  .option('--yes', 'install without asking')
  .action((file: string, options: InstallOptions) => run(options, (session) => install(session, file, options)));

// A reader that stops early, such as `head`, is no error.
process.stdout.on('error', () => undefined);

const [first] = process.argv.slice(2);
if (first === undefined || (first.startsWith('-') && !/^(-h|--help|-V|--version)$/.test(first))) {
  const launcher = (await import(
    /* @vite-ignore */ pathToFileURL(join(ROOT, 'scripts', 'launch.mjs')).href
  )) as typeof import('../../scripts/launch.mjs');
  process.exitCode = await launcher.launch(process.argv.slice(2), 'wrenchy');
} else {
  // In the packaged app, Electron runs this as Node, and commander would take it for an app with no script.
  await program.parseAsync(process.argv, { from: 'node' });
}
