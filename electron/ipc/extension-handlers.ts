/** What servers bring beyond tools: their interfaces and their bundles. */
import { protocol } from 'electron';
import { APP_SCHEME } from '../../src/shared/apps';
import { AppPages } from '../mcp/app-pages';
import type { Services } from '../services';
import type { Group } from './gate';

export function extensionHandlers({ hub, secrets, bundles }: Services): Group<'apps' | 'bundles'> {
  const pages = new AppPages(hub);
  return {
    'apps.open': ({ server, uri }) => {
      if (!protocol.isProtocolHandled(APP_SCHEME)) protocol.handle(APP_SCHEME, ({ url }) => pages.respond(url));
      return pages.open(server, uri);
    },
    'apps.read': async ({ server, uri }) => secrets.redact(await hub.get(server).ready().readResource(uri)),
    'bundles.inspect': ({ name, bytes }) => bundles.inspect(name, bytes),
    'bundles.installed': ({ id }) => bundles.installed(id),
    'bundles.install': (choices) => bundles.install(choices),
  };
}
