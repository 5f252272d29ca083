import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { basename } from 'node:path';
import { applyEdits, createScanner, findNodeAtLocation, getNodeValue, modify, type Node } from 'jsonc-parser';
import { messageOf, WrenchyError } from '../../../src/shared/errors';
import { canonical, isObject, type JsonObject } from '../../../src/shared/json';
import type { ServerEntry } from '../../../src/shared/servers';
import { readText, writeAtomically } from '../../system/files';
import { containersOf, parseConfig, parseSyntax, type Config } from './parse';

/** Keys that an entry from us replaces. Any other key belongs to another client, and stays. */
const OUR_KEYS =
  'command args env envFile cwd dev url serverUrl httpUrl headers oauth disabled enabled trusted timeout';
const POLL_MS = 500;

/** Removes one property and its comma. The library's own removal takes the neighbours' comments with it. */
function removeProperty(text: string, property: Node): string {
  const scanner = createScanner(text, true);
  const commaAfter = (node: Node | undefined): number => {
    if (!node) return -1;
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : -1;
  };
  const siblings = property.parent?.children ?? [];
  const comma = Math.max(commaAfter(property), commaAfter(siblings[siblings.indexOf(property) - 1]));
  const end = property.offset + property.length;
  const ownLine = /^,?[ \t]*\r?\n/.test(text.slice(end))
    ? /\r?\n[ \t]*$/.exec(text.slice(0, property.offset))?.[0]
    : '';
  const start = property.offset - (ownLine?.length ?? 0);
  const edits = [{ offset: start, length: end - start, content: '' }];
  return applyEdits(text, comma < 0 ? edits : [...edits, { offset: comma, length: 1, content: '' }]);
}

/** `mcp.json`. Every edit reads it anew and changes only what differs, so comments and hand edits survive. */
export class ConfigFile {
  private readonly label: string;

  constructor(readonly path: string) {
    this.label = basename(path);
  }

  private source(): string {
    try {
      return existsSync(this.path) ? readText(this.path) : '';
    } catch (error) {
      throw new WrenchyError('config-invalid', `${this.label} can't be read: ${messageOf(error)}`);
    }
  }

  read(): Config {
    return parseConfig(this.source(), this.label);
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
    let text = this.source().trim() === '' ? '{\n}\n' : this.source();
    const listed = parseConfig(text, this.label).items.length > 0;
    const nodeAt = (path: string[]): Node | undefined => {
      const root = parseSyntax(text, this.label);
      return root && findNodeAtLocation(root, path);
    };
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const formattingOptions = {
      insertSpaces: indent[0] === ' ',
      tabSize: indent.length,
      eol: text.includes('\r\n') ? '\r\n' : '\n',
    };
    const set = (path: string[], value: unknown): void => {
      const node = nodeAt(path);
      const old: unknown = node && getNodeValue(node);
      if (canonical(old) === canonical(value)) return;
      if (isObject(old) && isObject(value)) {
        for (const key of Object.keys({ ...value, ...old })) set([...path, key], value[key]);
      } else if (value === undefined && node?.parent) text = removeProperty(text, node.parent);
      else text = applyEdits(text, modify(text, path, value, { formattingOptions }));
    };

    const containers = containersOf(nodeAt([])).map(({ path }) => path);
    const container =
      containers.find((path) => nodeAt([...path, previousId])) ?? containers[0] ?? (listed ? [] : ['mcpServers']);
    const key = nodeAt([...container, previousId])?.parent?.children?.[0];
    if (key && id !== previousId) {
      text = applyEdits(text, [{ offset: key.offset, length: key.length, content: JSON.stringify(id) }]);
    }
    const node = nodeAt([...container, id]);
    const old: unknown = node && getNodeValue(node);
    set([...container, id], entry && merged(isObject(old) ? old : {}, entry));
    parseSyntax(text, this.label);
    writeAtomically(this.path, text);
  }
}

function merged(old: JsonObject, entry: ServerEntry): JsonObject {
  const ours = [...OUR_KEYS.split(' '), ...('url' in entry || 'url' in old ? ['type'] : [])];
  const isBlank = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries([
    ...Object.entries(old).filter(([key]) => !ours.includes(key)),
    ...Object.entries(entry).filter(([key, value]) => !isBlank(value) || canonical(old[key]) === canonical(value)),
  ]);
}
