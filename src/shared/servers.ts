import { msg, type Msg } from './i18n';
import type { JsonSchema } from './schema';

/** The bundled filesystem server, which runs while a folder is chosen. */
export const FILES_SERVER = 'files';

interface EntryOptions {
  disabled?: boolean;
  /** Its read-only marks are believed. */
  trusted?: boolean;
  /** Seconds without an answer or progress before a call is given up. */
  timeout?: number;
}
export interface StdioEntry extends EntryOptions {
  command: string;
  args: string[];
  env: Record<string, string>;
  envFile?: string;
  cwd?: string;
  /** Restart when its files change, and keep approvals when its tools change. */
  dev?: boolean;
}
export interface RemoteEntry extends EntryOptions {
  url: string;
  type?: 'http' | 'sse';
  headers: Record<string, string>;
  oauth?: { clientId?: string; clientSecret?: string; clientMetadataUrl?: string };
}
/** One server as `mcp.json` describes it. */
export type ServerEntry = StdioEntry | RemoteEntry;

export interface ServerDraft {
  id: string;
  entry: ServerEntry;
}

export interface InputRequest {
  /** The reference that stands for the value, such as `input:api-key`. */
  key: string;
  description: string;
}

interface Cause {
  cause: string;
  coded?: { cause: Msg };
}

export type ServerState =
  | { status: 'off' }
  | { status: 'starting'; downloading: boolean }
  | { status: 'ready'; signedIn: boolean }
  | ({ status: 'restarting'; attempt: number } & Cause)
  | { status: 'needs-sign-in' }
  | { status: 'signing-in' }
  | { status: 'needs-input'; inputs: InputRequest[] }
  | ({ status: 'unsupported' } & Cause)
  | ({ status: 'failed'; stderr: string[] } & Cause);

/** A server as the renderer may see it: no secret is in here. */
export interface ServerView {
  id: string;
  bundled: boolean;
  /** Absent when its entry in `mcp.json` is invalid. */
  entry?: ServerEntry;
  state: ServerState;
  name?: string;
  version?: string;
  toolCount: number;
}

export interface ServersOverview {
  servers: ServerView[];
  configPath: string;
  /** Why `mcp.json` can't be read. The servers last read from it keep running. */
  configError?: string;
  coded?: { configError?: Msg };
  missingFolders: string[];
}

export interface LogLine {
  id: number;
  at: number;
  server: string;
  kind: 'info' | 'warning' | 'stderr' | 'stdout' | 'sent' | 'received';
  text: string;
}

export interface CatalogueItem extends ServerDraft {
  title: string;
  about: string;
  needs: string;
  /** How to get what it needs, when this machine lacks it. */
  missing?: string;
  coded?: { title: Msg; about: Msg; missing?: Msg };
  /** Its last argument is a folder that the user picks. */
  takesFolder?: boolean;
  /** It comes with Wrenchy, so its entry can be saved as it is, with no review. */
  own?: boolean;
}

export interface ImportSource {
  app: string;
  path: string;
  drafts: ServerDraft[];
  problems: string[];
  coded?: { problems: Msg[] };
}

export interface ResourceItem {
  server: string;
  uri: string;
  name: string;
  description?: string;
}
export interface PromptItem {
  server: string;
  name: string;
  description?: string;
  arguments: { name: string; description?: string; required?: boolean }[];
}

/** A server's question to the user during a call. */
export interface Elicitation {
  id: string;
  server: string;
  message: string;
  schema: JsonSchema;
}
export type ElicitationAnswer =
  | { action: 'accept'; content: Record<string, string | number | boolean | string[]> }
  | { action: 'decline' | 'cancel' };

export function isRemote(entry: ServerEntry): entry is RemoteEntry {
  return 'url' in entry;
}

/** The URL or command line, quoted so that it reads back the same. */
export function launchLine(entry: ServerEntry): string {
  if (isRemote(entry)) return entry.url;
  const quote = (word: string): string =>
    /^[^\s"']*[^\s"'\\]$/.test(word) ? word : `"${word.replaceAll('"', `"'"'"`)}"`;
  return [entry.command, ...entry.args].map(quote).join(' ');
}

/** Splits at spaces outside quotes. Backslashes stay, as Windows paths need, except before a space or a line break. */
export function splitCommandLine(line: string): string[] {
  const joined = line.replace(/[\\^`]\r?\n/g, ' ').replace(/[“”]/g, '"');
  const found = joined.match(/(?:"[^"]*"|'[^']*'|\\ (?=[^\s\-/])|\S)+/g) ?? [];
  return found.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, '$1$2$3'));
}

export function describeState(state: ServerState): Msg {
  if (state.status === 'starting' && state.downloading) return msg('servers.downloadingFirstRun');
  if (state.status === 'restarting') return msg('servers.restartingAttempt', { attempt: state.attempt });
  return {
    off: msg('common.off'),
    starting: msg('common.starting'),
    ready: msg('common.running'),
    'needs-sign-in': msg('servers.needsYouSign'),
    'signing-in': msg('servers.waitingYourBrowser'),
    'needs-input': msg('servers.needsValue'),
    unsupported: msg('servers.needsNewerProtocol'),
    failed: msg('common.failed'),
  }[state.status];
}

/** The keys of the secrets and inputs that an entry refers to. */
export function referencesIn(entry: ServerEntry | undefined): string[] {
  return [...JSON.stringify(entry ?? {}).matchAll(/\$\{((?:secret|input):[^}]+)\}/g)].map((match) => match[1] ?? '');
}
