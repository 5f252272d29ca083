/** The window's page has a scheme of its own. From `file:`, its policy would let in any script on the disk. */
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { protocol } from 'electron';

const SCHEME = 'wrenchy';
export const PAGE_URL = `${SCHEME}://app/index.html`;

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
};
const OWN_FILE = /^\/(index\.html|assets\/\w[\w.-]*)$/;

/** Must be called before the app is ready. */
export function declarePage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePage(folder: string): void {
  protocol.handle(SCHEME, ({ url }) => {
    const { pathname } = new URL(url);
    const type = TYPES[extname(pathname)];
    if (!type || !OWN_FILE.test(pathname)) return new Response(null, { status: 404 });
    return new Response(readFileSync(join(folder, pathname)), { headers: { 'content-type': type } });
  });
}
