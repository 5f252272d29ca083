import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { basename } from 'node:path';
import { applyEdits, getNodeValue } from 'jsonc-parser';
import { canonical, isObject, type JsonObject } from '../../../src/shared/json';
import type { ServerEntry } from '../../../src/shared/servers';
import { writeAtomically } from '../../system/files';
import { JsoncText, readSource } from '../../system/jsonc';
import { containersOf, ON_KEYS, parseConfig, parseSyntax, type Config } from './parse';

/** Keys that an entry from us replaces. Any other key belongs to another client, and stays. */
const OUR_KEYS =
  'command args env envFile cwd dev url serverUrl httpUrl baseUrl headers oauth disabled trusted timeout';
const POLL_MS = 500;

/** `mcp.json`. Every edit reads it anew and changes only what differs, so comments and hand edits survive. */
export class ConfigFile {
  private readonly label: string;

  constructor(readonly path: string) {
    this.label = basename(path);
  }

  read(): Config {
    return parseConfig(readSource(this.path), this.label);
  }

  /** Polls, because editors replace the file and it may be a link or not exist yet. Returns the way to stop. */
  watch(onChange: () => void): () => void {
    watchFile(this.path, { interval: POLL_MS, persistent: false }, onChange);
    return () => unwatchFile(this.path, onChange);
  }

  ensureExists(): void {
    if (!existsSync(this.path)) writeAtomically(this.path, '{\n  "mcpServers": {}\n}\n');
  }

  /** Adds, changes, renames or (with no entry) removes a server. A file that doesn't parse throws and is left alone. */
  write(id: string, entry: ServerEntry | undefined, previousId = id): void {
    const source = readSource(this.path);
    const listed = parseConfig(source, this.label).items.length > 0;
    const draft = new JsoncText(source.trim() === '' ? '{\n}\n' : source, this.label);
    const containers = containersOf(draft.nodeAt([])).map(({ path }) => path);
    const container =
      containers.find((path) => draft.nodeAt([...path, previousId])) ?? containers[0] ?? (listed ? [] : ['mcpServers']);
    const key = draft.nodeAt([...container, previousId])?.parent?.children?.[0];
    if (key && id !== previousId) {
      draft.text = applyEdits(draft.text, [{ offset: key.offset, length: key.length, content: JSON.stringify(id) }]);
    }
    const node = draft.nodeAt([...container, id]);
    const old: unknown = node && getNodeValue(node);
    draft.set([...container, id], entry && merged(isObject(old) ? old : {}, entry));
    parseSyntax(draft.text, this.label);
    writeAtomically(this.path, draft.text);
  }
}

function merged(old: JsonObject, entry: ServerEntry): JsonObject {
  const ours = [...OUR_KEYS.split(' '), ...ON_KEYS, ...('url' in entry || 'url' in old ? ['type'] : [])];
  const isBlank = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries([
    ...Object.entries(old).filter(([key]) => !ours.includes(key)),
    ...Object.entries(entry).filter(([key, value]) => !isBlank(value) || canonical(old[key]) === canonical(value)),
  ]);
}
