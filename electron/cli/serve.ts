import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { count } from '../../src/shared/text';
import { startGateway, type GatewayOptions } from './gateway/server';
import { startServers, type CommonOptions, type Session } from './session';
import { note, print } from './terminal';

export type ServeOptions = CommonOptions & Omit<GatewayOptions, 'token'> & { token?: string };

/** Listens once the servers have started, and until it is stopped. */
export async function serve(session: Session, options: ServeOptions): Promise<number> {
  const { services, signal } = session;
  const { token = randomBytes(24).toString('hex') } = options;
  if (!/^[!-~]+$/.test(token)) throw badInput(msg('cli.tokenMustAscii'));
  [...(await startServers(session)), ...services.shortcuts.list().problems].forEach(note);
  signal.throwIfAborted();
  const gateway = await startGateway(services, { ...options, token });
  // A token that the user chose is not repeated into their logs.
  const made = options.token === undefined ? token : undefined;
  if (options.json) print(`${JSON.stringify({ url: gateway.url, token: made })}\n`);
  else print(`Listening on ${gateway.url}\n${made ? `Token: ${made}\n` : ''}`);
  const asking = options.yes ? 'are approved' : 'are refused; --yes approves them';
  note(`Serving ${count(services.catalog.tools().length, 'tool')}. Calls that would ask ${asking}. Ctrl+C stops.`);
  if (!signal.aborted) await once(signal, 'abort');
  await gateway.close();
  return 0;
}
