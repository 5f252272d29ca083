// Checks an installed Wrenchy, given its command: a bundled server reads a file, and the window opens and reaches the main process.
import assert from 'node:assert/strict';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { chromium } from 'playwright-core';
import { openDisplay } from '../../bench/display';

const PORT = 9339;
const [command = 'wrenchy', ...flags] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'wrenchy-smoke-'));
const display = await openDisplay();
const env = { ...process.env, ...display.env, WRENCHY_HOME: join(folder, 'home') };

writeFileSync(join(folder, 'note.txt'), 'The gate code is 4417.');
const read = spawn.sync(command, ['call', 'read_text_file', '{"path":"note.txt"}', '--folder', folder], { env });
assert.match(String(read.stdout), /4417/, String(read.stderr));

const app = spawn(command, [`--remote-debugging-port=${PORT}`, ...flags], { env, stdio: 'inherit' });
try {
  let browser;
  for (let tries = 0; !browser; tries++) {
    assert(tries < 60, 'The app did not start.');
    await delay(1000);
    browser = await chromium.connectOverCDP(`http://127.0.0.1:${PORT}`).catch(() => undefined);
  }
  const context = browser.contexts()[0]!;
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  await page.locator('.app').waitFor();
  assert.deepEqual(await page.evaluate('window.electron.mcp.listServers()'), []);
  console.log('The command and the window work.');
  await page.close();
  await browser.close();
} finally {
  app.kill();
  display.close();
}
