import { SampleDatabase } from '../kit/database';
import { serveTools, type AnyTool } from '../kit/server';
import { startBackend } from './backend';
import { BackendClient } from './client';
import { createVerifications } from './samples';

const tools = import.meta.glob<AnyTool<BackendClient>>('./tools/*.ts', { eager: true, import: 'default' });

async function ownBackend(): Promise<string> {
  const { url } = await startBackend(await SampleDatabase.open(createVerifications));
  // Stdout belongs to the protocol.
  console.error(`The sample backend is at ${url}`);
  return url;
}

const url = process.env.BACKEND_URL?.trim() || (await ownBackend());
const timeoutMs = Number(process.env.BACKEND_TIMEOUT_MS);
await serveTools(
  'wrenchy-verifications',
  Object.values(tools),
  new BackendClient(url, timeoutMs >= 1 ? Math.floor(timeoutMs) : 5000),
);
