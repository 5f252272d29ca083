import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '..', '..');
export const BUILD = join(ROOT, 'out', 'main');
export const official = (name) =>
  join(ROOT, 'node_modules', '@modelcontextprotocol', `server-${name}`, 'dist', 'index.js');
export const NOTES = { 'notes.txt': 'Side gate code: 4417\nThe plumber comes on Thursday.\n' };

export function tempFolder(files = {}, name = 'Documents') {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'wrenchy-')));
  const folder = join(parent, name);
  mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  onTestFinished(() => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export const homeWith = (servers) =>
  tempFolder(servers ? { 'mcp.json': JSON.stringify({ mcpServers: servers }) } : {}, 'home');

/** An entry for the misbehaving server, with a way to read what it has done. */
export function testServer(env = {}, options = {}) {
  const path = join(tempFolder(), 'journal');
  const journal = (kind) =>
    (existsSync(path) ? readFileSync(path, 'utf8') : '').split('\n').filter((line) => line && line.startsWith(kind));
  return {
    entry: {
      command: process.execPath,
      args: [join(import.meta.dirname, 'test-server.mjs')],
      env: { JOURNAL: path, ...env },
      trusted: true,
      ...options,
    },
    journal,
    pids: () => journal('pid').map((line) => Number(line.slice(4))),
    breakForGood: () => writeFileSync(`${path}.broken`, ''),
  };
}

/** A zombie has ended; only its parent hasn't noticed yet. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
