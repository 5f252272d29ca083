import type { ChangeKind } from './changes';
import type { Code } from './i18n';

/** What a tool does with a folder. The engine knows these roles, and no tool's name. */
export type Role =
  | 'read'
  /** Gives a text file exactly as it is. */
  | 'read-text'
  | 'view'
  | 'search'
  | 'find'
  | 'list'
  | 'query'
  | 'chart'
  | 'edit'
  | 'write'
  | 'edit-document'
  | 'write-document'
  | 'mkdir'
  | 'move'
  | 'move-many'
  | 'delete';

export interface ToolProfile {
  role?: Role;
  /** What a model is shown in place of the server's own words: a description, and only these parameters. */
  brief?: { description: string; parameters: string[] };
  /** Arguments that hold a path or a list of paths. */
  paths?: string[];
  /** The keys, at any depth, of the paths that must exist already. */
  existing?: string[];
  /** The row's label while it runs and after, whose placeholders are named after arguments. */
  label?: [Code, Code];
  /** The result stays true while the files in `paths` are unchanged. */
  reusable?: boolean;
  /** The result lists files: as a name on each line, a JSON tree, or full paths. */
  lists?: 'names' | 'tree' | 'paths';
  /** When this argument is true, the call changes nothing. */
  dryRun?: string;
  change?: ChangeKind;
  /** Several calls in one step become one call of `tool`, which has them all in `list`. */
  batch?: { tool: string; list: string };
  /** It takes every file for UTF-8. */
  readsText?: boolean;
  /** It reads the web page at `url`. */
  fetches?: boolean;
  /** Its structured result has `sources`. */
  cites?: boolean;
}

/** What we know about a particular server. */
export interface Profile {
  /** The names that the server gives in its handshake. */
  servers: string[];
  /** A tool without arguments that lists the server's folders, one a line. */
  foldersTool?: string;
  tools: Record<string, ToolProfile>;
}
