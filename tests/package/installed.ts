/** What every installed Wrenchy must do, through the `wrenchy` command that it came with. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { display } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { startServices } from '../support/services';
import { freePort, homeWith, NOTES, tempFolder } from '../support/world';

export const run = promisify(execFile);

/** A model that can give the code only if the file was really read. Other requests, as for a title, get a word. */
async function reader() {
  const reply = ({ messages, tools }) => {
    const { role, content } = messages.at(-1);
    if (role === 'tool') return `The code is ${/\d{4}/.exec(content)}.`;
    return tools ? call('read_text_file', { path: 'notes.txt' }) : 'Gate';
  };
  return scriptedOllama({ replies: Array(5).fill(reply) });
}

export async function askInTerminal(command, env) {
  const { host } = await reader();
  const args = ['ask', 'What is the gate code?', '--folder', tempFolder(NOTES), '--model', 'native:8b'];
  const options = { cwd: tempFolder(), env: { ...env, WRENCHY_HOME: homeWith(), OLLAMA_HOST: host } };
  return (await run(command, args, options)).stdout;
}

/** Playwright's own launcher needs --inspect, which the fuses forbid, so this goes through the page's debugging port. */
export async function askInWindow(command, env) {
  const { host } = await reader();
  const { home, settings } = await startServices();
  settings.update({ folders: [tempFolder(NOTES)], model: { endpoint: 'ollama', name: 'native:8b' } });
  const port = await freePort();
  const child = spawn(command, [`--remote-debugging-port=${port}`], {
    cwd: tempFolder(),
    env: { ...env, ...(await display()), WRENCHY_HOME: home, OLLAMA_HOST: host },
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
  return page;
}
