import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { msgOf, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { mapStrings } from '../../src/shared/json';
import { writeAtomically } from './files';
import { readText } from './text';

/** Where values are kept. `key` is `secret:…`, `input:…` or `oauth:…`. */
export interface Vault {
  kind: 'keychain' | 'file';
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string | undefined): Promise<void>;
}

export function fileVault(home: string): Vault {
  const path = join(home, 'secrets.json');
  const read = (): Record<string, string | undefined> => {
    try {
      return existsSync(path) ? (JSON.parse(readText(path)) as Record<string, string>) : {};
    } catch {
      throw new WrenchyError('storage', msg('store.cannotBeRead', { path }));
    }
  };
  return {
    kind: 'file',
    get: async (key) => read()[key],
    set: async (key, value) => writeAtomically(path, JSON.stringify({ ...read(), [key]: value }, null, 2)),
  };
}

/** Windows holds at most 2,560 bytes of UTF-16 in one credential, and OAuth tokens are often longer. */
const PIECE_CHARS = 1200;

async function openVault(home: string): Promise<Vault> {
  const file = fileVault(home);
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    const service = `Wrenchy ${createHash('sha256').update(home).digest('hex').slice(0, 8)}`;
    // On Linux the library would otherwise fall back to the kernel's keyring, which a reboot empties.
    const entry = (key: string, piece: number): InstanceType<typeof AsyncEntry> =>
      new AsyncEntry(service, `${key}#${piece}`, { linux: { store: 'secret-service' } });
    await entry('probe', 0).getPassword();
    return {
      kind: 'keychain',
      async get(key) {
        const pieces: string[] = [];
        for (let piece; (piece = await entry(key, pieces.length).getPassword());) pieces.push(piece);
        return pieces.length > 0 ? pieces.join('') : file.get(key);
      },
      async set(key, value) {
        const pieces = value?.match(new RegExp(`[^]{1,${PIECE_CHARS}}`, 'g')) ?? [];
        for (const [index, piece] of pieces.entries()) await entry(key, index).setPassword(piece);
        for (let index = pieces.length; await entry(key, index).getPassword(); index++)
          await entry(key, index).deleteCredential();
        if ((await file.get(key)) !== undefined) await file.set(key, undefined);
      },
    };
  } catch {
    return file;
  }
}

/** Shorter values would blank out ordinary words and numbers. */
const MIN_HIDDEN_LENGTH = 6;
const MARK = '[secret]';

/** Keeps keys and tokens, and removes every one it has seen from text that is about to leave the main process. */
export class Secrets {
  private opened?: Promise<Vault>;
  private hidden: string[] = [];

  constructor(
    private readonly home: string,
    vault?: Vault,
  ) {
    this.opened = vault && Promise.resolve(vault);
  }

  private vault(): Promise<Vault> {
    return (this.opened ??= openVault(this.home));
  }

  async kind(): Promise<Vault['kind']> {
    return (await this.vault()).kind;
  }

  async get(key: string): Promise<string | undefined> {
    return (await this.vault()).get(key);
  }

  async set(key: string, value: string | undefined): Promise<void> {
    try {
      await (await this.vault()).set(key, value);
    } catch (error) {
      throw new WrenchyError('storage', msg('store.secretCouldNotStored', { cause: msgOf(error) }));
    }
  }

  hide(value: string | undefined): void {
    if (!value || value.length < MIN_HIDDEN_LENGTH || this.hidden.includes(value)) return;
    const spellings = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
    this.hidden = [...new Set([...this.hidden, ...spellings])].sort((a, b) => b.length - a.length);
  }

  /** Whether a value holds the mark that stands in for a secret, as text copied from a redacted result would. */
  isMarked(value: unknown): boolean {
    return this.hidden.length > 0 && JSON.stringify(value).includes(MARK);
  }

  redact<T>(value: T): T {
    if (this.hidden.length === 0) return value;
    return mapStrings(value, (text) => this.hidden.reduce((rest, secret) => rest.replaceAll(secret, MARK), text));
  }
}
