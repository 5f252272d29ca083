import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { electronRuntime } from '../../scripts/electron-runtime.mjs';
import { homeWith, ROOT } from './world';

let xvfb;
afterAll(() => xvfb?.process.kill());

/** The machine's display, or a virtual one where there is none. */
export async function display() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return {};
  if (!xvfb) {
    const child = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    xvfb = { process: child, number: once(child.stdout, 'data') };
  }
  return { DISPLAY: `:${String(await xvfb.number).trim()}` };
}

export async function openApp({ host, servers, home = homeWith(servers), env = {} }) {
  const { executable, flags } = electronRuntime();
  const app = await _electron.launch({
    executablePath: executable,
    args: [...flags, ROOT],
    env: { ...process.env, ...(await display()), WRENCHY_HOME: home, OLLAMA_HOST: host, ...env },
  });
  const page = await app.firstWindow();
  const pid = app.process().pid;
  const logged = [];
  const errors = [];
  page.on('console', (message) => (message.type() === 'error' ? errors : logged).push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(20_000);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await page.locator('body').innerText().catch(String), errors);
    await app.close().catch(() => undefined);
    expect(errors).toEqual([]);
  });
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const composer = page.getByRole('textbox', { name: 'Message' });
  const answerDialogWith = (path) =>
    app.evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ filePaths: [path] });
      dialog.showSaveDialog = async () => ({ filePath: path });
    }, path);
  await button('Settings').waitFor();
  return {
    app,
    page,
    pid,
    home,
    logged,
    button,
    composer,
    answerDialogWith,
    sees: (text, timeout) => page.getByText(text).filter({ visible: true }).first().waitFor({ timeout }),
    async ask(text) {
      await button('Send').waitFor();
      await composer.fill(text);
      await composer.press('Enter');
    },
    async chooseFolder(path) {
      await answerDialogWith(path);
      await button('Choose a folder').click();
      await expect.poll(() => button('Tools').textContent()).toMatch(/^(1[4-9]|[2-9]\d)$/);
    },
    async openTab(name) {
      await button('Settings').click();
      await page.getByRole('tab', { name }).click();
    },
    /** With SCREENSHOTS set, saves the window in both themes under test-results/. */
    async shoot(name) {
      if (!process.env.SCREENSHOTS) return;
      mkdirSync(join(ROOT, 'test-results'), { recursive: true });
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        await page.waitForTimeout(500);
        await page.screenshot({ path: join(ROOT, 'test-results', `${name}-${colorScheme}.png`) });
      }
    },
  };
}
