#!/usr/bin/env node
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { problemOf } from '../../src/shared/errors';
import { TOOL_MODES } from '../../src/shared/models';
import { MAX_STEPS } from '../../src/shared/settings';
import { VERSION } from '../system/version';
import { ask, type AskOptions } from './ask';
import { call } from './call';
import { withSession, type CommonOptions, type Session } from './session';
import { setup } from './setup';
import { note, print } from './terminal';
import { tools } from './tools';

const ROOT = join(import.meta.dirname, '..', '..');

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

function steps(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_STEPS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_STEPS}.`);
}

const program = new Command('wrenchy')
  .description('A chat that gives local models working tools. Without a command, it opens the app.')
  .version(VERSION);

const withServers = (usage: string, description: string): Command =>
  program
    .command(usage)
    .description(description)
    .option('--mcp-config <file>', 'use the servers in this file instead of the stored ones')
    .option('--folder <dir>', 'give the file tools this folder (may be repeated)', (folder, all: string[] = []) => [
      ...all,
      folder,
    ])
    .option('--json', 'print JSON');

withServers('ask <question...>', 'ask a model, with tools')
  .option('--model <name>', 'the model (default: the one chosen in the app)')
  .option('--host <url>', "Ollama's address")
  .option('--no-tools', 'send no tools')
  .addOption(new Option('--tool-mode <mode>', 'how tools are put to the model').choices(['auto', ...TOOL_MODES]))
  .option('--max-steps <n>', 'the most rounds of calls', steps)
  .option('--yes', 'approve calls that would ask')
  .action((question: string[], options: AskOptions) =>
    run(options, (session) => ask(session, question.join(' '), options), options.json),
  );

withServers('tools', 'list the tools').action((options: CommonOptions) =>
  run(options, (session) => tools(session, options)),
);

withServers('call <tool> [json]', 'run one tool')
  .option('--yes', 'approve the call if it would ask')
  .action((tool: string, json: string | undefined, options: CommonOptions) =>
    run(options, (session) => call(session, tool, json ?? '{}', options)),
  );

program
  .command('setup')
  .description('find or install Ollama, and get a model')
  .option('--model <name>', "a name in Ollama's library, a Hugging Face owner/name, or a GGUF file or folder")
  .option('--yes', 'install and download without asking')
  .action((options: CommonOptions) => run(options, (session) => setup(session, options)));

// A reader that stops early, such as `head`, is no error.
process.stdout.on('error', () => undefined);

const [first] = process.argv.slice(2);
if (first === undefined || (first.startsWith('-') && !/^(-h|--help|-V|--version)$/.test(first))) {
  const launcher = (await import(
    /* @vite-ignore */ pathToFileURL(join(ROOT, 'scripts', 'launch.mjs')).href
  )) as typeof import('../../scripts/launch.mjs');
  process.exitCode = await launcher.launch(process.argv.slice(2), 'wrenchy');
} else {
  await program.parseAsync();
}
