/** The window's page has a scheme of its own. From `file:`, its policy would let in any script on the disk. */
import { join } from 'node:path';
import { protocol } from 'electron';
import { APP_SCHEME } from '../src/shared/apps';

const SCHEME = 'wrenchy';
export const PAGE_URL = `${SCHEME}://app/index.html`;

const NOT_FOUND = -6;
const PATIENCE_MS = 300;
const OWN_FILE = /^\/(index\.html|assets\/\w[\w.-]*)$/;

/** Must be called before the app is ready. */
export function declarePage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
    { scheme: APP_SCHEME, privileges: { standard: true, secure: true } },
  ]);
}

/** Resolves once a page has been given its style sheet, the last file that it starts from, or soon in any case. */
export function servePage(folder: string): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    // Its successor, `protocol.handle`, loads Node's fetch and streams each file through it, which slows the launch.
    protocol.registerFileProtocol(SCHEME, ({ url }, respond) => {
      const { pathname } = new URL(url);
      respond(OWN_FILE.test(pathname) ? { path: join(folder, pathname) } : { error: NOT_FOUND });
      if (pathname.endsWith('.css')) setTimeout(resolve);
    });
  });
}
