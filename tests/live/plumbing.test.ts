/** Real Ollama, a real model, a real server and the real window. How often the model is right is for the benchmark. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openLab } from '../../bench/lab';
import { openApp } from '../support/app';
import { startServices } from '../support/services';
import { NOTES, tempFolder } from '../support/world';

const SOURCE = process.env.WRENCHY_LIVE_MODEL ?? 'HuggingFaceTB/SmolLM2-360M-Instruct';
let lab;
let name;
let undownloadable;

beforeAll(async () => {
  lab = await openLab();
  name = await lab.model(SOURCE).catch((error) => {
    if (error.code !== 'library-unreachable') throw error;
    console.error(`\n${'!'.repeat(70)}\nLIVE TESTS SKIPPED: ${(undownloadable = error.message)}\n${'!'.repeat(70)}\n`);
  });
});
afterAll(() => lab?.close());

test("a real model's call arrives, runs, is answered and is kept", async ({ skip }) => {
  skip(!!undownloadable, undownloadable);
  const { home, settings, chats } = await startServices();
  settings.update({ model: { endpoint: 'ollama', name } });
  const ui = await openApp({ host: lab.host, home });
  await ui.chooseFolder(tempFolder(NOTES));
  await ui.ask('What does notes.txt say?');
  await ui.sees('Read notes.txt', 300_000);
  await ui.button('Send').waitFor({ timeout: 300_000 });
  const [, reply] = await chats.messages((await chats.list(1))[0].id, 2);
  expect(reply).toMatchObject({
    state: 'answered',
    parts: expect.arrayContaining([
      expect.objectContaining({
        name: 'read_text_file',
        status: expect.objectContaining({ result: NOTES['notes.txt'] }),
      }),
      { type: 'text', text: expect.stringMatching(/\w/) },
    ]),
  });
});

test('real Ollama refuses an overflow in words that Wrenchy knows', async ({ skip }) => {
  skip(!!undownloadable, undownloadable);
  const { models } = await startServices({ host: lab.host });
  const chunks = models.chat(
    { model: { endpoint: 'ollama', name }, messages: [{ role: 'user', content: '1 '.repeat(40_000) }] },
    new AbortController().signal,
  );
  await chunks.next();
  await expect(chunks.next()).rejects.toMatchObject({ code: 'context-overflow' });
});
