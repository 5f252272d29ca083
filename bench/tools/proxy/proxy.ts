/** Stands between a method and Ollama, so that every method's requests are recorded, replayed and counted alike. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { patientFetch } from '../../../electron/system/patient-fetch';
import type { Entry } from '../transcript';
import { Conversation } from './conversation';
import type { Recordings } from './recordings';
import { replyOf, type WireRequest } from './wire';

/** One task's view of the proxy. */
class Tap {
  readonly transcript: Entry[] = [];
  readonly conversation = new Conversation();
  /** While true, requests always reach the model, since their purpose is to fill its cache. */
  headStart = true;
  /** Why Ollama could not be reached, which says nothing about the method. */
  fault?: Error;
}

export interface Proxy {
  host: string;
  /** Starts a task. */
  tap(): Tap;
  /** Resolves when every chat request so far is in its transcript. */
  settled(): Promise<void>;
  close(): void;
}

export async function openProxy(ollama: string, recordings: Recordings, replay: boolean): Promise<Proxy> {
  let current = new Tap();
  const open = new Set<Promise<void>>();

  /** Resolves with as much of the body as came before either side ended it. The response is left open. */
  async function forward(request: IncomingMessage, body: Buffer, response: ServerResponse, tap: Tap): Promise<string> {
    const left = new AbortController();
    response.on('close', () => left.abort());
    const chunks: Uint8Array[] = [];
    try {
      const answer = await patientFetch(`${ollama}${request.url}`, {
        method: request.method,
        headers: { 'content-type': 'application/json' },
        body: body.length > 0 ? body.toString() : undefined,
        signal: left.signal,
      });
      response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? 'application/json' });
      for await (const chunk of (answer.body ?? []) as AsyncIterable<Uint8Array>) {
        chunks.push(chunk);
        response.write(chunk);
      }
    } catch (cause) {
      if (!left.signal.aborted) tap.fault = new Error(`Ollama at ${ollama} stopped answering.`, { cause });
      response.destroy();
    }
    return Buffer.concat(chunks).toString();
  }

  async function chat(request: IncomingMessage, body: Buffer, response: ServerResponse, tap: Tap): Promise<void> {
    const asked = JSON.parse(body.toString()) as WireRequest;
    const { headStart, transcript } = tap;
    const [started, position] = [performance.now(), transcript.length];
    const recorded = replay && !headStart ? recordings.get(asked) : undefined;
    if (recorded) response.writeHead(200, { 'content-type': 'application/x-ndjson' }).write(recorded);
    const text = recorded ?? (await forward(request, body, response, tap));
    const reply = replyOf(text);
    if (!recorded && !headStart && reply.complete) recordings.put(asked, text);
    const seconds = (performance.now() - started) / 1000;
    const exchange = { headStart, seconds, replayed: !!recorded, ...tap.conversation.add(asked, reply) };
    transcript.splice(position, 0, { type: 'request', ...exchange });
  }

  async function serve(request: IncomingMessage, response: ServerResponse, tap: Tap): Promise<void> {
    const body = Buffer.concat(await request.toArray());
    await (request.url === '/api/chat' ? chat : forward)(request, body, response, tap);
    response.end();
  }

  const server = createServer((request, response) => {
    const tap = current;
    const work: Promise<void> = serve(request, response, tap)
      .catch((error: Error) => {
        if (request.complete) tap.fault = error;
        response.destroy();
      })
      .finally(() => open.delete(work));
    if (request.url === '/api/chat') open.add(work);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    host: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    tap: () => (current = new Tap()),
    settled: async () => void (await Promise.all(open)),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
