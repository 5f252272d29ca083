/** What every installed Wrenchy must do, through the `wrenchy` command that it came with. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { lastBackup } from '../../electron/store/backups';
import { display } from '../support/app';
import { pdfOf } from '../support/documents';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { startServices } from '../support/services';
import { freePort, homeWith, NOTES, tempFolder } from '../support/world';

export const run = promisify(execFile);

const RENT = 'The rent is 940 euros.';
const LEASE = pdfOf(['A lease', RENT]);

/** A model that can give the code only if the file was really read. A head start gets a word. */
async function reader() {
  const reply = ({ messages, tools }) => {
    const { role, content } = messages.at(-1);
    if (role === 'tool') return `The code is ${/\d{4}/.exec(content)}.`;
    return tools ? call('read_text_file', { path: 'notes.txt' }) : 'Gate';
  };
  return scriptedOllama({ replies: Array(5).fill(reply) });
}

export async function askInTerminal(command, env, home = homeWith()) {
  const { host } = await reader();
  const args = ['ask', 'Which code opens the gate?', '--folder', tempFolder(NOTES), '--model', 'native:8b'];
  const options = { cwd: tempFolder(), env: { ...env, WRENCHY_HOME: home, OLLAMA_HOST: host } };
  return (await run(command, args, options)).stdout;
}

/** The documents server with its worker, and each example with its database. */
export async function useBundledServers(command, env) {
  const { host } = await scriptedOllama({ replies: [] });
  const options = {
    cwd: tempFolder({ 'lease.pdf': LEASE }),
    env: { ...env, WRENCHY_HOME: homeWith(), OLLAMA_HOST: host },
  };
  const output = async (...args) => (await run(command, args, options)).stdout;
  expect(await output('call', 'read_document', '{"path":"lease.pdf"}', '--folder', '.')).toContain(RENT);
  expect(await output('call', 'search_documents', '{"query":"rent"}', '--folder', '.')).toContain(RENT);
  const byMeaning = '{"query":"housing expenses"}';
  options.env.WRENCHY_SEARCH_MODEL = 'on';
  expect(await output('call', 'search_documents', byMeaning, '--folder', '.')).toContain(RENT);
  expect(await output('ask', 'cliente con email ana.torres@example.com', '--example', 'shop')).toContain('Ana Torres');
  expect(await output('tools', '--example', 'verifications')).toContain('buscar_verificacion');
}

/** Playwright's own launcher needs --inspect, which the fuses forbid, so this goes through the page's debugging port. */
async function askInWindow(command, env) {
  const { host } = await reader();
  const { home, settings } = await startServices();
  const appEnv = { ...env, ...(await display()), WRENCHY_HOME: home, OLLAMA_HOST: host };
  settings.update({ folders: [tempFolder(NOTES)], model: { endpoint: 'ollama', name: 'native:8b' } });
  const port = await freePort();
  const child = spawn(command, [`--remote-debugging-port=${port}`], {
    cwd: tempFolder(),
    env: appEnv,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(child, 'exit');
  onTestFinished(() => (child.kill(), ended));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await expect.poll(() => log, { timeout: 60_000 }).toContain('DevTools listening');
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  await page.getByRole('textbox', { name: 'Message' }).fill('What is the gate code?');
  await expect.poll(() => page.evaluate(async () => (await window.electron.mcp.listTools()).length)).toBeGreaterThan(0);
  // A click waits for a drawn frame.
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await page.getByText('The code is 4417.').first().waitFor();
  return { context, page, home, appEnv };
}

/** A tool turn in the window and, while it stays open, one in a terminal, a second launch and each worker. */
export async function useApp(command, env) {
  const { context, page, home, appEnv } = await askInWindow(command, env);
  const request = async (route, input) =>
    (await page.evaluate(([route, input]) => window.electron.request(route, input), [route, input])).value;

  expect(await askInTerminal(command, env, home)).toBe('The code is 4417.\n');
  const chats = await request('chats.list', { limit: 9 });
  expect(chats.map(({ title }) => title)).toEqual(['Which code opens the gate?', 'What is the gate code?']);

  const extract = (bytes) =>
    window.electron.request('documents.extract', { name: 'lease.pdf', bytes: Uint8Array.from(bytes) });
  expect(await page.evaluate(extract, [...LEASE])).toMatchObject({ value: expect.stringContaining(RENT) });

  await run(command, [], { env: appEnv });
  expect(context.pages()).toHaveLength(1);
  // Without a window manager there is no focus to see, but a main window that was closed comes back.
  await Promise.all([context.waitForEvent('page'), request('app.openWindow', { chatId: chats[0].id })]);
  await page.close();
  const [again] = await Promise.all([context.waitForEvent('page'), run(command, [], { env: appEnv })]);
  await again.getByRole('button', { name: 'New chat', exact: true }).first().waitFor();

  await expect.poll(() => lastBackup(join(home, 'wrenchy.db')), { timeout: 60_000 }).toBeDefined();
}
