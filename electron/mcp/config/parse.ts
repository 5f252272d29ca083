/** Reads `mcp.json` as people and other clients write it. */
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { CodedError, msgOf, WrenchyError } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { isObject, type JsonObject } from '../../../src/shared/json';
import { FILES_SERVER, type RemoteEntry, type ServerEntry } from '../../../src/shared/servers';
import { lineAt, parseJsonc } from '../../system/jsonc';

export type ConfigItem = { id: string } & ({ entry: ServerEntry } | { problem: Msg });

export interface Config {
  items: ConfigItem[];
  /** What to ask for each `${input:id}`. */
  inputs: Record<string, string>;
}

/** What other clients set to false for a server that is off. */
export const ON_KEYS = ['enabled', 'isActive', 'active', 'enable', 'isEnabled'];

const CONTAINERS = [['mcpServers'], ['servers'], ['mcp', 'servers']];

/** The syntax tree, or undefined for a file with nothing in it. */
export function parseSyntax(text: string, label: Msg): Node | undefined {
  const root = parseJsonc(text, label);
  if (!root || root.type === 'object') return root;
  throw new WrenchyError('config-invalid', msg('config.mustHoldOne', { label }));
}

/** The objects that hold the servers, with their paths. */
export function containersOf(root: Node | undefined): { path: string[]; node: Node }[] {
  return CONTAINERS.flatMap((path) => {
    const node = root && findNodeAtLocation(root, path);
    return node && node.type !== 'null' ? [{ path, node }] : [];
  });
}

function text(value: unknown, what: Msg): string {
  if (typeof value === 'string' && value.includes('\0'))
    throw new CodedError(msg('config.holdsNulCharacter', { what }));
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new CodedError(msg('config.mustBeText', { what }));
}

function textMap(value: unknown, what: string): Record<string, string> {
  if (value === undefined || value === null) return {};
  if (!isObject(value)) throw new CodedError(msg('config.mustObjectSuchName', { what }));
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, text(item, `"${what}.${key}"`)]));
}

function flag(raw: JsonObject, key: string): boolean | undefined {
  const value = raw[key];
  if (value === undefined || value === null) return undefined;
  if (/^(true|false)$/i.test(text(value, `"${key}"`))) return String(value).toLowerCase() === 'true';
  throw new CodedError(msg('config.mustTrueFalse', { key }));
}

/** Other clients write milliseconds, and nobody means a time-out of hours. */
const MAX_TIMEOUT_SECONDS = 3600;

function timeoutOf(value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  const amount = Number(value);
  if (!(amount > 0)) throw new CodedError(msg('config.timeoutMustNumberSeconds'));
  return Math.min(MAX_TIMEOUT_SECONDS, amount > MAX_TIMEOUT_SECONDS ? amount / 1000 : amount);
}

export function parseEntry(raw: unknown): ServerEntry {
  if (!isObject(raw)) throw new CodedError(msg('config.mustObjectCommandUrl'));
  const timeout = timeoutOf(raw.timeout);
  const options = {
    ...((flag(raw, 'disabled') || ON_KEYS.some((key) => flag(raw, key) === false)) && { disabled: true }),
    ...(flag(raw, 'trusted') && { trusted: true }),
    ...(timeout && { timeout }),
  };
  const url = raw.url ?? raw.serverUrl ?? raw.httpUrl ?? raw.baseUrl;
  if (url && !raw.command) {
    if (!/^(https?:\/\/|\$\{)/i.test(text(url, '"url"').trim())) throw new CodedError(msg('config.urlMustStart'));
    const kind = String(raw.type ?? raw.transport);
    const type: RemoteEntry['type'] = /sse/i.test(kind) ? 'sse' : /http/i.test(kind) ? 'http' : undefined;
    const oauth = isObject(raw.oauth) && { oauth: textMap(raw.oauth, 'oauth') };
    return {
      url: String(url).trim(),
      ...(type && { type }),
      headers: textMap(raw.headers, 'headers'),
      ...oauth,
      ...options,
    };
  }
  const [command = '', ...leading] = [raw.command ?? ''].flat().map((word) => text(word, '"command"'));
  if (command.trim() === '') throw new CodedError(msg('config.needsCommandUrl'));
  const args = raw.args ?? [];
  if (!Array.isArray(args)) throw new CodedError(msg('config.argsMustListSuch'));
  return {
    command: command.trim(),
    args: [...leading, ...args.map((arg) => text(arg, msg('config.eachOfArgs')))],
    env: textMap(raw.env, 'env'),
    ...(raw.envFile ? { envFile: text(raw.envFile, '"envFile"') } : {}),
    ...(raw.cwd ? { cwd: text(raw.cwd, '"cwd"') } : {}),
    ...(flag(raw, 'dev') && { dev: true }),
    ...options,
  };
}

export function looksLikeEntry(value: unknown): boolean {
  return (
    isObject(value) &&
    ['command', 'url', 'serverUrl', 'httpUrl', 'baseUrl'].some((key) => value[key] && !isObject(value[key]))
  );
}

/** A fault in the syntax throws. A fault in one entry is that entry's `problem`, and leaves the others usable. */
export function parseConfig(source: string, label: Msg): Config {
  const root = parseSyntax(source, label);
  const value = (root ? getNodeValue(root) : {}) as JsonObject;
  const containers = containersOf(root).map(({ node }) => node);
  if (root && containers.length === 0 && Object.values(value).some(looksLikeEntry)) containers.push(root);
  const items = new Map<string, ConfigItem>();
  for (const container of containers) {
    if (container.type !== 'object') {
      const where = msg('config.line', { label, line: lineAt(source, container.offset) });
      throw new WrenchyError('config-invalid', msg('config.serversMustObject', { where }));
    }
    for (const [key, node] of (container.children ?? []).map((property) => property.children ?? [])) {
      const id = String(key?.value);
      if (!node || (container === root && node.type !== 'object')) continue;
      try {
        if (items.has(id)) throw new CodedError(msg('config.anotherServerSameName'));
        items.set(id, { id, entry: parseEntry(getNodeValue(node)) });
      } catch (error) {
        const problem = msg('config.lineServer', { label, line: lineAt(source, node.offset), id, cause: msgOf(error) });
        items.set(id, { id, problem });
      }
    }
  }
  const inputs = (Array.isArray(value.inputs) ? value.inputs : []).filter(isObject);
  return {
    items: [...items.values()],
    inputs: Object.fromEntries(inputs.map((input) => [String(input.id), String(input.description ?? input.id)])),
  };
}

/** A name that no other server has. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let n = 2; name === FILES_SERVER || taken.includes(name); n++) name = `${wanted}-${n}`;
  return name;
}
