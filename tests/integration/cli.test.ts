/** The built command, under plain Node. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { startServices } from '../support/services';
import { freePort, homeWith, isRunning, NOTES, ROOT, tempFolder, testServer } from '../support/world';

function wrenchy(args, env = {}) {
  const child = spawn(process.execPath, [join(ROOT, 'out/main/cli.js'), ...args], {
    env: { ...process.env, WRENCHY_HOME: homeWith(), ...env },
  });
  const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const result = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    result.then(([[code], out, err]) => ({ code, out, err })),
    { child },
  );
}
const configOf = (servers) => ['--mcp-config', join(homeWith(servers), 'mcp.json')];
const events = (out) =>
  out
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('ask prints only the answer on stdout, and stores its turn', async () => {
  const { host, requests } = await scriptedOllama({
    replies: [{ text: 'Looking.', ...call('read_text_file', { path: 'notes.txt' }) }, 'It is 4417.'],
  });
  const home = homeWith();
  const result = await wrenchy(['ask', 'What does notes.txt say?', '--folder', tempFolder(NOTES)], {
    OLLAMA_HOST: host,
    WRENCHY_HOME: home,
  });
  expect(result).toEqual({ code: 0, out: 'It is 4417.\n', err: expect.stringContaining('Running read_text_file') });
  expect([await (await startServices({ home })).chats.list(9), requests.length]).toMatchObject([
    [{ title: 'What does notes.txt say?' }],
    2,
  ]);
});

test.each([
  [[], false],
  [['--yes'], true],
])('without a terminal, ask %j makes the change: %s', async (flags, made) => {
  const { host } = await scriptedOllama({ replies: [call('write_file', { path: 'a.txt', content: 'x' }), 'Done.'] });
  const folder = tempFolder();
  const { out, err } = await wrenchy(['ask', 'Write', '--host', host, '--folder', folder, '--json', ...flags]);
  expect([events(out).at(-1), existsSync(join(folder, 'a.txt'))]).toEqual([
    { type: 'done', reason: 'answered', text: 'Done.', chatId: expect.any(String) },
    made,
  ]);
  expect(err).toContain(made ? 'Changed: Wrote a.txt' : 'Not changed');
});

test('a failure exits non-zero with its cause, and --json still ends in done', async () => {
  const { host } = await scriptedOllama();
  const failures = [
    [['--host', `127.0.0.1:${await freePort()}`], "isn't answering"],
    [['--host', host, '--model', 'absent'], "absent isn't installed"],
    [['--host', host, '--folder', '/nowhere'], '/nowhere does not exist'],
    [['--host', host, '--mcp-config', join(tempFolder({ 'bad.json': '{\n"a" 1}' }), 'bad.json')], 'bad.json, line 2'],
  ];
  for (const [flags, cause] of failures) {
    const { code, out, err } = await wrenchy(['ask', 'Hi', '--json', ...flags]);
    expect([code, events(out).at(-1).reason, err]).toEqual([1, 'error', expect.stringContaining(cause)]);
  }
});

test('tools lists the servers that work, and names those that do not', async () => {
  const { code, out, err } = await wrenchy([
    'tools',
    '--json',
    ...configOf({ good: testServer().entry, bad: testServer({ MODE: 'fails' }).entry }),
  ]);
  expect([code, Object.keys(JSON.parse(out)[0]), err]).toEqual([
    0,
    ['server', 'name', 'description', 'inputSchema'],
    expect.stringMatching(/"bad"[^]*cannot open the database/),
  ]);
});

test('call runs one tool under the same policy', async () => {
  const run = (...args) => wrenchy(['call', ...args, ...configOf({ test: testServer().entry })]);
  const results = await Promise.all([
    run('echo', '{"text":"hi"}'),
    run('note', '{"text":"hi"}'),
    run('note', '{"text":"hi"}', '--yes'),
    run('fail', '{}'),
    run('echo', '{oops'),
  ]);
  expect(results.map(({ code, out, err }) => [code, out + err])).toEqual([
    [0, 'test-server echo: hi\n'],
    [1, expect.stringContaining('--yes')],
    [0, 'test-server note: hi\n'],
    [1, 'the printer is on fire\n'],
    [1, expect.stringContaining('not valid JSON')],
  ]);
});

test.each(['SIGINT', 'SIGKILL'])('after %s, no server process survives', async (signal) => {
  const server = testServer({ MODE: 'stubborn' });
  const running = wrenchy(['call', 'wait', '{"ms":60000}', ...configOf({ test: server.entry })]);
  await expect.poll(() => server.journal('call')).toHaveLength(1);
  running.child.kill(signal);
  await expect.poll(() => server.pids().filter(isRunning), { timeout: 10_000 }).toEqual([]);
});

test.skipIf(process.platform === 'win32')("a command is found through the login shell's PATH", async () => {
  const bin = tempFolder({ 'only-here': `#!/bin/sh\nexec "${process.execPath}" "$@"\n` });
  const profile = `export PATH="${bin}:$PATH"\n`;
  const HOME = tempFolder({ '.profile': profile, '.zprofile': profile });
  chmodSync(join(bin, 'only-here'), 0o755);
  const { out } = await wrenchy(
    ['call', 'echo', '{"text":"found"}', ...configOf({ test: testServer({}, { command: 'only-here' }).entry })],
    { HOME },
  );
  expect(out).toContain('found');
});

test('setup downloads nothing without a yes', async () => {
  const ollama = await scriptedOllama({ models: {} });
  ollama.pull = [{ status: 'success' }];
  expect([(await wrenchy(['setup'], { OLLAMA_HOST: ollama.host })).code, ollama.models]).toEqual([1, {}]);
  expect((await wrenchy(['setup', '--yes', '--model', 'qwen3:4b'], { OLLAMA_HOST: ollama.host })).out).toContain(
    'Ready, with qwen3:4b',
  );
});

test.runIf(process.platform === 'linux')('with no display, it says so and shows how to ask', async () => {
  expect(await wrenchy([], { DISPLAY: '', WAYLAND_DISPLAY: '', PATH: dirname(process.execPath) })).toMatchObject({
    code: 1,
    err: expect.stringMatching(/no display[^]*wrenchy ask/),
  });
});

test("a bare name that a bundled server has too means the user's own tool", async () => {
  const [theirs, chosen] = [
    tempFolder({ 'a.txt': 'from their server' }),
    tempFolder({ 'a.txt': 'from the chosen folder' }),
  ];
  const mine = {
    command: process.execPath,
    args: [join(ROOT, 'out/main/documents-server.js'), theirs],
    env: { WRENCHY_INDEX: join(homeWith(), 'index.db') },
    trusted: true,
  };
  const { code, out } = await wrenchy([
    'call',
    'read_document',
    '{"path":"a.txt"}',
    ...configOf({ mine }),
    '--folder',
    chosen,
  ]);
  expect([code, out]).toEqual([0, expect.stringContaining('from their server')]);
});
