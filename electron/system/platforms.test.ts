import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, tempFolder } from '../../tests/support/world';
import { renameNow } from './files';
import { followSystemProxy, systemProxyFor } from './patient-fetch';
import { findAlias, isFromFinder } from './search-path';
import { watchdogFor } from './watchdog';

test('an alias of the Store is found by its name, on Windows alone', () => {
  const folder = join(tempFolder({ 'Microsoft/WindowsApps/winget.exe': '' }), 'Microsoft', 'WindowsApps');
  expect([
    findAlias('winget', ['/none', folder], 'win32'),
    findAlias('uv', [folder], 'win32'),
    findAlias('winget', [folder], 'linux'),
  ]).toEqual([join(folder, 'winget.exe'), undefined, undefined]);
});

test("Finder's PATH is told from a terminal's", () => {
  const finder = '/usr/bin:/bin:/usr/sbin:/sbin';
  expect([
    isFromFinder(finder, 'darwin'),
    isFromFinder(`/opt/homebrew/bin:${finder}`, 'darwin'),
    isFromFinder(finder, 'linux'),
  ]).toEqual([true, false, false]);
});

test('a file that a scanner holds is renamed once it lets go', () => {
  let refusals;
  const rename = () => {
    if (refusals-- > 0) throw Object.assign(new Error('held'), { code: 'EPERM' });
  };
  refusals = 2;
  renameNow('a', 'b', [1, 1], rename);
  refusals = 3;
  expect(() => renameNow('a', 'b', [1, 1], rename)).toThrow('held');
});

test("the system's proxy counts unless a variable names one", async () => {
  onTestFinished(() => followSystemProxy(undefined));
  followSystemProxy(async (url) => (url.includes('inside') ? 'DIRECT' : 'PROXY box:8080;DIRECT'));
  const found = [
    ['https://a.example', {}],
    ['https://inside', {}],
    ['https://a.example', { HTTPS_PROXY: 'x' }],
  ];
  expect(await Promise.all(found.map(([url, env]) => systemProxyFor(url, env)))).toEqual([
    'http://box:8080',
    undefined,
    undefined,
  ]);
});

test("Windows' watchdog gives a moment's grace, ends the orphans of a dead child, and spares an older process", async () => {
  const [dead, orphan, grandchild, older] = Array.from({ length: 4 }, () =>
    spawn(process.execPath, ['-e', 'setInterval(() => {}, 999)']),
  );
  onTestFinished(() => [orphan, grandchild, older].forEach((child) => child.kill()));
  dead.kill();
  await once(dead, 'exit');
  const listing = `${grandchild.pid} ${orphan.pid} 7\r\n${orphan.pid} ${dead.pid} 6\r\n${older.pid} ${dead.pid} 4\r\n`;
  const { command, args, env } = watchdogFor(dead.pid, 5, 'win32', [process.execPath, '-p', JSON.stringify(listing)]);
  const watchdog = spawn(command, args, { env });
  watchdog.stdin.end();
  await once(watchdog.stdout, 'data');
  expect(isRunning(orphan.pid)).toBe(true);
  await expect
    .poll(() => [orphan, grandchild, older].map(({ pid }) => isRunning(pid)), { timeout: 10_000 })
    .toEqual([false, false, true]);
});
