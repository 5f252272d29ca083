/** What to start for a bundle's entry. The entry names no path, so it still works after Wrenchy is moved or upgraded. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { bundleKeyOf } from '../../../src/shared/bundles';
import { CodedError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { isRemote, type ServerEntry, type StdioEntry } from '../../../src/shared/servers';
import { readText } from '../../system/text';
import type { Manifest } from './manifest';

type Values = Record<string, string | undefined>;

export const folderOf = (home: string, key: string): string => join(home, 'bundles', key.replace(/[^\w-]/g, '_'));

export function installedManifest(home: string, key: string): Manifest | undefined {
  const path = join(folderOf(home, key), 'manifest.json');
  return existsSync(path) ? (JSON.parse(readText(path)) as Manifest) : undefined;
}

/** In one pass, so that a value stays text whatever it holds. */
export function fill(text: string, values: Values = {}): string {
  const known = new Map(
    Object.entries<string | undefined>({
      HOME: homedir(),
      DESKTOP: join(homedir(), 'Desktop'),
      DOCUMENTS: join(homedir(), 'Documents'),
      DOWNLOADS: join(homedir(), 'Downloads'),
      pathSeparator: sep,
      '/': sep,
      ...values,
    }),
  );
  return text.replace(/\$\{([^}]+)\}/g, (all, name: string) => known.get(name) ?? all);
}

/** The command as the manifest has it for this system, with its blanks. */
export function commandOf({ server }: Manifest, platform: string = process.platform): StdioEntry {
  const { command, args = [], env, platform_overrides: overrides } = server.mcp_config;
  const own = overrides?.[platform];
  return { command: own?.command ?? command, args: own?.args ?? args, env: { ...env, ...own?.env } };
}

export function bundleLaunch(entry: ServerEntry, home: string): ServerEntry {
  const key = bundleKeyOf(entry);
  if (key === undefined || isRemote(entry)) return entry;
  const [folder, manifest] = [folderOf(home, key), installedManifest(home, key)];
  if (!manifest) throw new CodedError(msg('bundles.bundleFilesGone'));
  const fields = Object.entries(manifest.user_config ?? {});
  const values: Values = {
    __dirname: folder,
    ...Object.fromEntries(fields.map(([name]) => [`user_config.${name}`, entry.env[name] ?? ''])),
  };
  const written = commandOf(manifest);
  const args = written.args.flatMap((arg) => {
    const isList = fields.some(([name, { multiple }]) => multiple && arg === `\${user_config.${name}}`);
    return isList ? fill(arg, values).split('\n').filter(Boolean) : fill(arg, values);
  });
  const env = Object.fromEntries(
    Object.entries(written.env).flatMap(([name, text]) => {
      const value = fill(text, values);
      // A setting that was left empty sets no variable, so that the server's own default holds.
      return value === '' && text !== '' ? [] : [[name, value]];
    }),
  );
  const command = fill(written.command, values);
  const launch = { ...entry, command, args, env, cwd: folder };
  return command === 'node'
    ? { ...launch, command: process.execPath, env: { ...env, ELECTRON_RUN_AS_NODE: '1' } }
    : launch;
}
