/** Two ways to the verifications example, each with a database of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { SampleDatabase } from '../../resources/servers/kit/database';
import { createVerifications, sampleId } from '../../resources/servers/verifications/samples';
import type { JsonObject } from '../../src/shared/json';

const BUILD = join(import.meta.dirname, '..', '..', 'out', 'main');
const TOKEN = 'benchmark';
const FIRST_ADDED = 1000;

export interface Route {
  /** Rejects unless the tool succeeded. */
  call(tool: string, values: JsonObject): Promise<unknown>;
  /** The id of a pending verification that has not been given out yet. */
  nextPending(): string;
  auditRows(): number;
  close(): Promise<unknown>;
}

async function stock(path: string, pending: number): Promise<Pick<Route, 'nextPending' | 'auditRows'>> {
  const database = await SampleDatabase.open(createVerifications, path);
  const ids = Array.from({ length: pending }, (_, at) => sampleId('verificacion', FIRST_ADDED + at));
  const now = new Date().toISOString();
  const rows = ids.map((id, at) => [id, sampleId('arquitecto', (at % 5) + 1), 'PENDIENTE', 'Título', null, now, now]);
  database.transaction(() => database.insert('verificaciones', rows));
  return { nextPending: () => ids.pop() ?? '', auditRows: () => database.all('SELECT 1 FROM auditoria').length };
}

/** The baseline: the SDK's own client on the server's stdio, with no HTTP, policy or history. */
export async function bareClient(folder: string, pending: number): Promise<Route> {
  const DATA_FILE = join(folder, 'bare.db');
  const data = await stock(DATA_FILE, pending);
  const client = new Client({ name: 'baseline', version: '1' });
  const args = [join(BUILD, 'verifications-server.js')];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { DATA_FILE }, stderr: 'ignore' }),
  );
  return {
    ...data,
    async call(name, values) {
      const result = await client.callTool({ name, arguments: values });
      if (result.isError) throw new Error(JSON.stringify(result.content));
      return result.structuredContent;
    },
    close: () => client.close(),
  };
}

/** The built `wrenchy serve`, with a rate limit that stays out of the way. */
export async function gateway(home: string, pending: number): Promise<Route> {
  const data = await stock(join(home, 'examples', 'verifications.db'), pending);
  const flags = `--example verifications --port 0 --token ${TOKEN} --rate-limit 1000000 --yes --json`.split(' ');
  const child = spawn(process.execPath, [join(BUILD, 'cli.js'), 'serve', ...flags], {
    env: { ...process.env, WRENCHY_HOME: home, BACKEND_URL: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = (await Promise.race([once(child.stdout, 'data'), exited])) as unknown[];
  if (!Buffer.isBuffer(line)) throw new Error('wrenchy serve did not start.');
  const { url } = JSON.parse(String(line)) as { url: string };
  return {
    ...data,
    async call(method, params) {
      const response = await fetch(`${url}/rpc`, {
        method: 'POST',
        headers: { authorization: `Bearer ${TOKEN}` },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
      });
      const body = (await response.json()) as { result?: { success: boolean; data: unknown } };
      if (!body.result?.success) throw new Error(JSON.stringify(body));
      return body.result.data;
    },
    close: () => (child.kill(), exited),
  };
}
