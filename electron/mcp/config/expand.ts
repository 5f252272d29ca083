/** Turns an entry as written into one that can be started. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import { parseEnv } from 'node:util';
import { CodedError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { mapStrings } from '../../../src/shared/json';
import { isRemote, referencesIn, splitCommandLine, type ServerEntry } from '../../../src/shared/servers';
import { isFolder } from '../../system/files';
import { readText } from '../../system/text';
import { expandHome } from '../../system/paths';
import type { Secrets } from '../../system/secrets';
import { isSecretName, protect } from './hide-secrets';

/** The entry refers to values that the user has not given yet. */
export class MissingInputs extends CodedError {
  constructor(readonly keys: string[]) {
    super(msg('config.needsValue', { keys: keys.join(', ') }));
  }
}

export interface ExpandContext {
  secrets: Secrets;
  /** The first chosen folder. */
  workspace?: string;
  /** The folder of `mcp.json`, where a relative `cwd` starts. */
  base: string;
}

function variable(
  name: string,
  stored: Map<string, string | undefined>,
  { secrets, workspace }: ExpandContext,
): string | undefined {
  if (name.startsWith('workspaceFolder') && !workspace) throw new CodedError(msg('config.noWorkspaceFolder'));
  const fixed = new Map([
    ['userHome', homedir()],
    ['workspaceFolder', workspace],
    ['workspaceFolderBasename', basename(workspace ?? '')],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  const known = stored.get(name) ?? fixed.get(name);
  const [, prefix, key, fallback] = /^(env:)?(\w+)(?::-(.*))?$/.exec(name) ?? [];
  if (known !== undefined || !key) return known;
  const value = process.env[key] ?? fallback;
  if (value === undefined && prefix) throw new CodedError(msg('config.variableNotSet', { key }));
  if (isSecretName(key)) secrets.hide(value);
  return value;
}

export async function expand(id: string, written: ServerEntry, context: ExpandContext): Promise<ServerEntry> {
  const stored = new Map<string, string | undefined>();
  for (const key of referencesIn(written)) stored.set(key, await context.secrets.get(key));
  const missing = [...stored].flatMap(([key, value]) => (value === undefined ? [key] : []));
  if (missing.length > 0) throw new MissingInputs(missing);
  const fill = <T>(value: T): T =>
    mapStrings(value, (text) =>
      expandHome(text).replace(/\$\{([^}]+)\}/g, (all, name: string) => variable(name, stored, context) ?? all),
    );
  const hidingSecrets = (entry: ServerEntry): ServerEntry => {
    const named = [...stored].filter(
      ([key, value]) => key.startsWith('secret:') || isSecretName(key) || !existsSync(value ?? ''),
    );
    for (const [, value = ''] of [...named, ...protect(id, entry).secrets]) {
      // A password such as "postgres" is hidden only where it stands as one.
      const isWordInUrl = /^[a-z]+$/.test(value) && JSON.stringify(entry).includes(`:${value}@`);
      context.secrets.hide(isWordInUrl ? `:${value}@` : value);
    }
    return entry;
  };
  if (isRemote(written)) return hidingSecrets(fill(written));

  const entry = fill(written);
  const cwd = entry.cwd && resolve(context.base, entry.cwd);
  if (cwd && !isFolder(cwd)) throw new CodedError(msg('config.workingFolderMissing', { cwd }));
  // The line is split before variables are filled in, so that a value with spaces stays one argument.
  const isWholeLine = /[\s"']/.test(written.command) && !existsSync(resolve(cwd ?? '', entry.command));
  const [command = '', ...leading] = isWholeLine ? fill(splitCommandLine(written.command)) : [entry.command];
  const envFile = entry.envFile && resolve(cwd ?? context.base, entry.envFile);
  if (envFile && !existsSync(envFile)) throw new CodedError(msg('config.envfileDoesNotExist', { envFile }));
  const env = { ...(envFile ? (parseEnv(readText(envFile)) as Record<string, string>) : {}), ...entry.env };
  return hidingSecrets({ ...entry, command, args: [...leading, ...entry.args], env, cwd });
}
