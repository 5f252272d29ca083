import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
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

export const modernServer = (env = {}) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, 'modern-server.mjs')],
  env,
});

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

/** Everything in a folder, exactly: each file's mode and bytes, each link's target, and each folder. */
export function treeOf(folder, prefix = '') {
  return Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const [path, name] = [join(folder, entry.name), prefix + entry.name];
      if (entry.isSymbolicLink()) return [[name, `-> ${readlinkSync(path)}`]];
      if (entry.isDirectory()) return [[`${name}/`, ''], ...Object.entries(treeOf(path, `${name}/`))];
      return [[name, `${(statSync(path).mode & 0o777).toString(8)} ${readFileSync(path, 'latin1')}`]];
    }),
  );
}

export const namesIn = (folder) => Object.keys(treeOf(folder)).sort();

/** Ten each of six kinds, all loose in one folder. */
export const SIXTY = Object.fromEntries(
  ['invoice-#.pdf', 'letter #.docx', 'budget_#.xlsx', 'IMG_#.JPG', 'note-#.txt', 'song #.mp3'].flatMap((name) =>
    Array.from({ length: 10 }, (_, n) => [name.replace('#', 2016 + n), `${name} ${n}`]),
  ),
);
