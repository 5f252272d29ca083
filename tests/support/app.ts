import { join } from 'node:path';
import axe from 'axe-core';
import { _electron } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { openDisplay } from '../../bench/display';
import { electronRuntime } from '../../scripts/electron-runtime.mjs';
import { homeWith, ROOT } from './world';

let opened;
afterAll(async () => (await opened)?.close());

export const display = async () => (await (opened ??= openDisplay())).env;

/** The ways to use one window. */
export function controlsOf(page) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const composer = page.getByRole('textbox', { name: 'Message' });
  const openList = (name) =>
    page.locator('.p-dropdown', { has: page.getByRole('combobox', { name, exact: true }) }).click();
  page.setDefaultTimeout(20_000);
  return {
    page,
    button,
    composer,
    sees: (text, timeout) => page.getByText(text).filter({ visible: true }).first().waitFor({ timeout }),
    toolCount: () => page.locator('.tool-count').textContent(),
    field: (name) => page.getByLabel(name, { exact: true }),
    openList,
    async pick(label, option) {
      await openList(label);
      await page.getByRole('option', { name: option }).first().click();
    },
    async ask(text) {
      await button('Send').waitFor();
      await composer.fill(text);
      await composer.press('Enter');
    },
    async chatMenu(item) {
      await button('This chat').click();
      await page.getByRole('menuitem', { name: item }).click();
    },
    async openTab(name) {
      await button('Settings').click();
      await page.getByRole('tab', { name }).click();
    },
    /** Checks the screen with axe in both themes, and for overflow. With SCREENSHOTS set, it is also saved under test-results/. */
    async inspect(name) {
      await page.evaluate(`window.axe || (function () { ${axe.source} })()`);
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        await page.waitForFunction((theme) => document.documentElement.dataset.theme === theme, colorScheme);
        await page.waitForTimeout(200);
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: join(ROOT, 'test-results', `${name}-${colorScheme}.png`) });
        const { violations } = await page.evaluate(() =>
          window.axe.run({ resultTypes: ['violations'], preload: false }),
        );
        const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
        expect
          .soft(
            serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`),
            `${name}, ${colorScheme}`,
          )
          .toEqual([]);
      }
      const overflowing = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll('.p-splitter-panel, .console')]
          .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
          .map((box) => box.className || box.tagName),
      );
      expect.soft(overflowing, `${name} overflows`).toEqual([]);
    },
  };
}

/**
 * Node's inspector can lose an answer while the main process is busy, as it is just after launch. The answer is then
 * asked for again, without running the function twice.
 */
function keepAnswers(app) {
  const evaluate = app.evaluate.bind(app);
  let calls = 0;
  app.evaluate = async (work, value) => {
    const ask = (id) =>
      evaluate(
        (electron, [id, source, value]) =>
          ((globalThis.answers ??= {})[id] ??= (async () => (0, eval)(`(${source})`)(electron, value))()),
        [id, String(work), value],
      ).catch((error) => (/garbage collected/.test(error.message) ? ask(id) : Promise.reject(error)));
    return ask(calls++);
  };
}

/** `size` is the window's, which WINDOW_SIZE=800x600 sets for all tests. */
export async function openApp({
  host,
  servers,
  home = homeWith(servers),
  env = {},
  flags: extra = [],
  size = process.env.WINDOW_SIZE,
}) {
  const { executable, flags } = electronRuntime();
  const app = await _electron.launch({
    executablePath: executable,
    args: [...flags, ...extra, ROOT],
    env: { ...process.env, ...(await display()), WRENCHY_HOME: home, OLLAMA_HOST: host, ...env },
  });
  keepAnswers(app);
  const page = await app.firstWindow();
  const pid = app.process().pid;
  const logged = [];
  const errors = [];
  page.on('console', (message) => (message.type() === 'error' ? errors : logged).push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await page.locator('body').innerText().catch(String), errors);
    await app.close().catch(() => undefined);
    expect(errors).toEqual([]);
  });
  const controls = controlsOf(page);
  const { button } = controls;
  const answerDialogWith = (path) =>
    app.evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ filePaths: [path] });
      dialog.showSaveDialog = async () => ({ filePath: path });
    }, path);
  await page.locator('.app').waitFor();
  if (size)
    await app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size.split('x').map(Number)),
      size,
    );
  return {
    ...controls,
    app,
    pid,
    home,
    logged,
    errors,
    answerDialogWith,
    menu: (id) => app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id),
    /** Resolves with a way to read what the app asks the system to open, which is then not opened. */
    async watchOpening() {
      await app.evaluate(({ shell }) => {
        globalThis.opened = [];
        shell.openPath =
          shell.openExternal =
          shell.showItemInFolder =
            async (target) => (globalThis.opened.push(target), '');
      });
      return () => app.evaluate(() => globalThis.opened);
    },
    async chooseFolder(path) {
      await answerDialogWith(path);
      await button('Choose a folder').click();
      await expect.poll(() => controls.toolCount()).toMatch(/^(2[3-9]|[3-9]\d)$/);
    },
  };
}
