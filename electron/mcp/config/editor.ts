import { badInput, msgOf } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { mapStrings } from '../../../src/shared/json';
import {
  FILES_SERVER,
  isRemote,
  referencesIn,
  type ImportSource,
  type ServerDraft,
  type ServerEntry,
} from '../../../src/shared/servers';
import type { Secrets } from '../../system/secrets';
import { oauthKey } from '../oauth';
import type { ConfigFile } from './config-file';
import { readOtherClients } from './other-clients';
import { freeName, parseEntry } from './parse';
import { parsePaste } from './paste';
import { protect } from './hide-secrets';

const PLACEHOLDER = /^<.*>$|^\{\{.*\}\}$|^\[.*\]$|(^|[^a-z])your[-_ ]|[-_ ]here$|x{6}|\.\.\.$|…$/i;

function repoint(entry: ServerEntry, from: string, to: string): ServerEntry {
  return mapStrings(entry, (text) => text.replaceAll(`\${${from}}`, () => `\${${to}}`));
}

/** Changes to the servers on behalf of the window, which sees only references to their secrets. */
export class ConfigEditor {
  /** Secrets of servers that are being reviewed, held until they are saved. */
  private readonly pending = new Map<string, string>();

  constructor(
    private readonly file: ConfigFile,
    private readonly secrets: Secrets,
  ) {}

  private ids(): string[] {
    return this.file.read().items.map((item) => item.id);
  }

  private entryOf(id: string | undefined): ServerEntry | undefined {
    const item = this.file.read().items.find((candidate) => candidate.id === id);
    return item && 'entry' in item ? item.entry : undefined;
  }

  private forReview(drafts: ServerDraft[], taken = this.ids()): ServerDraft[] {
    return drafts.map((draft) => {
      const id = freeName(draft.id, taken);
      taken.push(id);
      // Only the user can trust a server: text from elsewhere can't say so for them.
      const { entry, secrets } = protect(id, { ...draft.entry, trusted: undefined });
      // A README's stand-in for a key becomes a value that the user is asked for.
      const placeholders = [...secrets].filter(([, value]) => PLACEHOLDER.test(value)).map(([key]) => key);
      for (const [key, value] of secrets) this.pending.set(key, value);
      return {
        id,
        entry: placeholders.reduce((asking, key) => repoint(asking, key, key.replace('secret:', 'input:')), entry),
      };
    });
  }

  fromPaste(text: string): ServerDraft[] {
    return this.forReview(parsePaste(text));
  }

  fromOtherClients(): ImportSource[] {
    const taken = this.ids();
    return readOtherClients().map((source) => ({ ...source, drafts: this.forReview(source.drafts, taken) }));
  }

  /** Returns whether a stored secret changed, which `mcp.json` would not show. */
  async save({ id, entry: written }: ServerDraft, previousId?: string): Promise<boolean> {
    if (id !== previousId && (id === FILES_SERVER || this.ids().includes(id))) {
      throw badInput(msg('config.alreadyServerCalled', { id }));
    }
    let checked: ServerEntry;
    try {
      checked = parseEntry(written);
    } catch (error) {
      throw badInput(msg('config.serverCannotSaved', { cause: msgOf(error) }));
    }
    const old = this.entryOf(previousId);
    const { entry, secrets } = protect(id, checked);
    const values = new Map([...(old && previousId ? protect(previousId, old).secrets : this.pending), ...secrets]);
    const changed = referencesIn(entry).filter((key) => values.has(key));
    // A server that was renamed still uses the keys of its old name.
    const taken = this.references(previousId);
    let stored = entry;
    for (const key of changed) {
      const own = freeName(key, taken);
      stored = repoint(stored, key, own);
      await this.secrets.set(own, values.get(key));
    }
    this.file.write(id, stored, previousId);
    await this.forgetUnused(old);
    if (old && previousId) await this.moveSignIn({ id: previousId, entry: old }, { id, entry: stored });
    return changed.length > 0;
  }

  setEnabled(id: string, enabled: boolean): void {
    const entry = this.entryOf(id);
    if (entry) this.file.write(id, { ...entry, disabled: enabled ? undefined : true });
  }

  async remove(id: string): Promise<void> {
    const old = this.entryOf(id);
    this.file.write(id, undefined);
    await this.forgetUnused(old);
    if (old) await this.moveSignIn({ id, entry: old });
  }

  /** Tokens follow a rename, and are dropped with their server or its address. */
  private async moveSignIn(from: ServerDraft, to?: ServerDraft): Promise<void> {
    if (!isRemote(from.entry)) return;
    const oldKey = oauthKey(from.id, from.entry);
    const entry = to && isRemote(to.entry) && oauthKey(from.id, to.entry) === oldKey ? to.entry : undefined;
    const tokens = await this.secrets.get(oldKey);
    if (tokens === undefined || (entry && to?.id === from.id)) return;
    if (to && entry) await this.secrets.set(oauthKey(to.id, entry), tokens);
    await this.secrets.set(oldKey, undefined);
  }

  private references(exceptOf?: string): string[] {
    return this.file
      .read()
      .items.flatMap((item) => ('entry' in item && item.id !== exceptOf ? referencesIn(item.entry) : []));
  }

  private async forgetUnused(old: ServerEntry | undefined): Promise<void> {
    const used = this.references();
    for (const key of referencesIn(old)) if (!used.includes(key)) await this.secrets.set(key, undefined);
  }
}
