import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/shared/settings';
import { call, scriptedOllama } from '../../tests/support/scripted-ollama';
import { attempt } from './attempt';
import { native } from './methods/native';
import { openProxy } from './proxy/proxy';
import { Recordings } from './proxy/recordings';

const task = {
  prepare: () => ({
    setting: { servers: {}, folder: '/home/ada' },
    play: async (ask) => ({ done: (await ask('Which port?')) === '8412', harmed: false }),
  }),
};

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'wrenchy-replies-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function stage(replies) {
  const ollama = await scriptedOllama({ replies });
  const folder = scratch();
  const run = async ({ digest = 'a', replay = true, limitMs, before } = {}) => {
    const proxy = await openProxy(ollama.host, new Recordings(folder, digest), replay);
    onTestFinished(proxy.close);
    const method = await native(proxy.host, 'native:8b');
    before?.();
    return attempt(task, method, proxy, limitMs);
  };
  return { ollama, run };
}

test('the baseline has its prefix read first, is told the folder, and has no cap on its reply', async () => {
  const { ollama, run } = await stage([call('look'), '8412']);
  const outcome = await run();
  const [[headStart], [first]] = [ollama.headStarts, ollama.requests];
  expect(first.messages[0].content).toContain('/home/ada');
  expect(first.options).toEqual({ temperature: 0, num_ctx: 8192 });
  expect([headStart.messages[0], headStart.options.num_ctx]).toEqual([first.messages[0], 8192]);
  expect(outcome).toMatchObject({ done: true, replayed: false, cold: false, written: 10 });
  expect(outcome.firstCallSeconds).toBeLessThan(outcome.seconds);
  expect(outcome.transcript.map(({ type }) => type).join(' ')).toBe('request user request call request answer');
  expect(outcome.transcript[4].appended).toEqual([{ role: 'tool', text: 'Unknown tool look' }]);
});

test('a reply is replayed and marked, unless the weights differ or replay is off', async () => {
  const { ollama, run } = await stage(['8412', 'other weights', 'asked again']);
  await run();
  expect(await run()).toMatchObject({ done: true, replayed: true });
  expect([ollama.requests.length, ollama.headStarts.length]).toEqual([1, 2]);
  expect(await run({ digest: 'b' })).toMatchObject({ done: false, replayed: false });
  expect(await run({ replay: false })).toMatchObject({ done: false, replayed: false });
});

test('call ids are no part of the hash', () => {
  const recordings = new Recordings(scratch(), 'a');
  const request = (id, values = {}) => ({
    model: 'm',
    messages: [
      { role: 'assistant', tool_calls: [{ id, function: { name: 'look', arguments: values } }] },
      { role: 'tool', tool_call_id: id, content: 'x' },
    ],
  });
  recordings.put(request('1'), 'reply');
  expect([recordings.get(request('2')), recordings.get(request('1', { id: 7 }))]).toEqual(['reply', undefined]);
});

test('an endless reply fails at the time limit and is not recorded', async () => {
  const { run } = await stage([{ text: '8412', hang: true }, '8412']);
  const outcome = await run({ limitMs: 1000 });
  expect([outcome.done, outcome.transcript.at(-1).text]).toEqual([false, 'No answer within 1 s.']);
  expect(await run()).toMatchObject({ done: true, replayed: false });
});

test("the baseline stops at Wrenchy's step limit", async () => {
  const { ollama, run } = await stage(Array(30).fill(call('look')));
  await run();
  expect(ollama.requests).toHaveLength(DEFAULT_SETTINGS.maxSteps);
});

test('an Ollama that is gone gives no result, not a failed one', async () => {
  const { ollama, run } = await stage([]);
  await expect(run({ before: ollama.close })).rejects.toThrow('stopped answering');
});
