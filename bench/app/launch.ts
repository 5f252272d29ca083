/** Launch time and idle memory, in turns with a blank window. */
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Bridge } from '../../src/shared/ipc';
import { median } from '../statistics';
import { seedChats } from './seed';
import { compared, ROOT, type OpenWindow, type Row, type Stage } from './stage';

const ROUNDS = 9;
const IDLE_ROUNDS = 3;
/** Past the first backup, which starts 20 s after launch. */
const IDLE_MS = 40_000;
const SERVERS = 5;

const BLANK = {
  'package.json': '{ "name": "blank", "main": "main.js" }',
  'index.html': '<!doctype html><textarea autofocus placeholder="Ask anything"></textarea>',
  'main.js': `const { app, BrowserWindow } = require('electron');
    app.setPath('userData', process.env.WRENCHY_HOME);
    app.whenReady().then(() => new BrowserWindow({ width: 1180, height: 800 }).loadFile('index.html'));`,
};

/** The composer is in the first frame that the page paints, and takes keys from then on. */
async function launchMs({ page, startedAt }: OpenWindow): Promise<number> {
  const painted = await page.waitForFunction(() => {
    const [paint] = performance.getEntriesByName('first-contentful-paint');
    return paint && performance.timeOrigin + paint.startTime;
  });
  return Number(await painted.jsonValue()) - startedAt;
}

async function checkServers({ page }: OpenWindow): Promise<void> {
  const servers = await page.evaluate(() => (window as unknown as { electron: Bridge }).electron.mcp.listServers());
  if (servers.filter(({ status }) => status === 'ready').length !== SERVERS)
    throw new Error('The servers did not all start.');
}

async function setUp(stage: Stage): Promise<(aloneMs: number) => AsyncGenerator<[isApp: boolean, OpenWindow]>> {
  const entry = {
    command: process.execPath,
    args: [join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js')],
  };
  const mcpServers = Object.fromEntries(Array.from({ length: SERVERS }, (_, index) => [`server-${index}`, entry]));
  const home = stage.folder({ 'mcp.json': JSON.stringify({ mcpServers }) });
  const blank = { app: stage.folder(BLANK), home: stage.folder() };
  await seedChats(home, { chats: 10_000, messagesPerChat: 6 });
  return async function* (aloneMs) {
    for (const isApp of [false, true]) {
      const window = await stage.open(isApp ? home : blank.home, {
        app: isApp ? ROOT : blank.app,
        aloneMs: isApp ? aloneMs : Math.min(aloneMs, 10_000),
      });
      yield [isApp, window];
      if (isApp) await checkServers(window);
      await window.close();
      await delay(300);
    }
  };
}

export async function launch(stage: Stage): Promise<Row[]> {
  const pair = await setUp(stage);
  const times = { app: [] as number[], blank: [] as number[] };
  for (let round = 0; round <= ROUNDS; round++)
    for await (const [isApp, window] of pair(4000)) times[isApp ? 'app' : 'blank'].push(await launchMs(window));
  const [[firstApp = NaN, ...app], [firstBlank = NaN, ...blank]] = [times.app, times.blank];
  return [
    compared('Launch to a usable composer, with 10,000 chats and five servers', median(app), median(blank), 'ms', 1.5),
    compared('The very first launch, once', firstApp, firstBlank, 'ms'),
  ];
}

export async function idle(stage: Stage): Promise<Row[]> {
  const pair = await setUp(stage);
  const sizes: { isApp: boolean; resident: number; own: number }[] = [];
  for (let round = 0; round < IDLE_ROUNDS; round++)
    for await (const [isApp, window] of pair(IDLE_MS)) sizes.push({ isApp, ...(await window.memory()) });
  const of = (kind: 'resident' | 'own', app: boolean): number =>
    median(sizes.filter(({ isApp }) => isApp === app).map((size) => size[kind]));
  return [
    compared('Idle memory, servers aside', of('resident', true), of('resident', false), 'MB', 1.5),
    compared('The same, without pages shared between processes', of('own', true), of('own', false), 'MB'),
  ];
}
