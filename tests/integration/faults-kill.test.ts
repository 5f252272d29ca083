/** SIGKILL of the built command, several at a time on one database. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { isToolPart } from '../../src/shared/chat';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { openStore } from '../support/store';
import { BUILD, homeWith, isRunning, testServer } from '../support/world';

const LANES = 4;
const textOf = (items) => items.flatMap(({ type, text }) => (type === 'text' ? text : [])).join('');
const running = (name) => (event) => event.name === name && event.status.state === 'running';

/** The kill comes up to `ms` after the first event that fits. */
const PHASES = [
  { name: 'starting', ms: 200 },
  { name: 'streaming', ms: 1800, fits: ({ type }) => type === 'text' },
  { name: 'changing', ms: 10, fits: running('note') },
  { name: 'waiting', ms: 150, fits: running('wait') },
  { name: 'saving a large result', ms: 80, fits: running('big') },
  { name: 'ending', ms: 50, fits: ({ text }) => text?.startsWith('Finish') },
];

/** Passes the scripted replies on at a model's pace. */
async function paced(host) {
  const server = createServer(async (request, response) => {
    try {
      const body = request.method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
      const answer = await fetch(host + request.url, { method: request.method, body });
      response.writeHead(answer.status, { 'content-type': 'application/json' });
      for (const line of (await answer.text()).split(/(?<=\n)/)) {
        if (response.destroyed) return;
        response.write(line);
        if (line.includes('"done":false')) await delay(20);
      }
    } catch {
      // The command was killed while it sent its request.
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function askAndKill(home, number, share) {
  const phase = PHASES[number % PHASES.length];
  const server = testServer();
  const ollama = await scriptedOllama({
    replies: [
      { text: 'Going. '.repeat(phase.name === 'streaming' ? 100 : 1), ...call('note', { text: `run ${number}` }) },
      call('wait', { ms: 150 }),
      call('big', { bytes: 500_000 }),
      'Finished.',
    ],
  });
  const question = `Question ${number}`;
  const config = join(homeWith({ [`s${number}`]: server.entry }), 'mcp.json');
  const flags = ['--host', await paced(ollama.host), '--model', 'native:8b', '--mcp-config', config, '--yes', '--json'];
  const child = spawn(process.execPath, [join(BUILD, 'cli.js'), 'ask', question, ...flags], {
    env: { ...process.env, WRENCHY_HOME: home },
  });
  const [closed, errors] = [once(child, 'close'), child.stderr.toArray()];
  const events = [];
  const reached = new Promise((resolve) => {
    createInterface({ input: child.stdout }).on('line', (line) => {
      if (!line.endsWith('}')) return;
      events.push({ ...JSON.parse(line), at: performance.now() });
      if (phase.fits?.(events.at(-1))) resolve();
    });
  });
  if (phase.fits) await Promise.race([reached, closed]);
  else while (server.pids().length === 0 && child.exitCode === null) await delay(5);
  await delay(share * phase.ms);
  child.kill('SIGKILL');
  const [code] = await closed;
  expect(code ?? 0, (await errors).join('')).toBe(0);
  return { name: `${question}, ${phase.name}`, id: `s${number}`, question, events, server, ollama };
}

test('100 kills lose no sent message and at most a second of reply, and no call runs again', async () => {
  const home = homeWith();
  const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: 1000 })), { seed: 9, numRuns: 100 }).entries();
  const runs = [];
  const lane = async () => {
    for (const [number, moment] of moments) runs.push(await askAndKill(home, number, moment / 1000));
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  await expect.poll(() => runs.flatMap(({ server }) => server.pids()).filter(isRunning)).toEqual([]);

  const { database, chats } = await openStore(home);
  database.check();
  const list = await chats.list(999);
  const seen = { cutReplies: 0, partlySaved: 0, cutCalls: 0 };
  for (const { name, id, question, events, server, ollama } of runs) {
    const chat = list.find(({ title }) => title === question);
    if (!chat) {
      expect([events, ollama.requests], name).toEqual([[], []]);
      continue;
    }
    const [asked, reply] = await chats.messages(chat.id, 9);
    expect(textOf(asked.parts), name).toBe(question);
    expect(reply.state, name).toMatch(events.at(-1)?.type === 'done' ? /answered/ : /interrupted|answered/);

    const saved = textOf(reply.parts);
    const firstLost = events.find((_, index) => !saved.startsWith(textOf(events.slice(0, index + 1))));
    if (firstLost) expect(events.at(-1).at - firstLost.at, name).toBeLessThan(1000);

    const reachedServer = server.journal('call').map((line) => line.split(' ')[1]);
    const parts = reply.parts.filter(isToolPart);
    const recorded = database.all('SELECT tool, state FROM calls WHERE server = ?', id);
    expect(reachedServer, name).toEqual(['note', 'wait', 'big'].slice(0, reachedServer.length));
    expect(
      recorded.map(({ tool }) => tool),
      name,
    ).toEqual(expect.arrayContaining(reachedServer));
    expect(
      parts.map((part) => part.name),
      name,
    ).toEqual(expect.arrayContaining(reachedServer));
    for (const { state } of [...recorded, ...parts.map(({ status }) => status)])
      expect(state, name).toMatch(/^(done|interrupted)$/);
    for (const { tool } of recorded.filter(({ state }) => state === 'interrupted'))
      expect(parts.find((part) => part.name === tool).status, name).toEqual({ state: 'interrupted' });

    seen.cutReplies += Number(reply.state === 'interrupted');
    seen.partlySaved += Number(parts.length === 0 && saved !== '');
    seen.cutCalls += Number(recorded.some(({ state }) => state === 'interrupted'));
  }
  // The kills did land where they were meant to.
  expect(runs).toHaveLength(100);
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(5);
}, 400_000);
