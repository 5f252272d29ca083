/** MCPB bundles: a server in one file, with the settings that it needs. */
import { msg, type Msg } from './i18n';
import { isRemote, type ServerEntry } from './servers';

/** Stands in `mcp.json` for a bundle's own command. Its one argument is the bundle's folder, and `env` has its settings. */
export const BUNDLE_COMMAND = 'wrenchy-bundle';
export const MAX_BUNDLE_BYTES = 300 * 1024 * 1024;

export interface BundleField {
  key: string;
  type: 'string' | 'number' | 'boolean' | 'directory' | 'file';
  title: string;
  description: string;
  required?: boolean;
  /** Its value has a line for each. */
  multiple?: boolean;
  sensitive?: boolean;
  min?: number;
  max?: number;
  /** What it is set to, or its default. A secret's is never given. */
  value: string;
  /** It is a secret that has a value, which stays unless another is given. */
  isKept?: boolean;
}

export interface BundleOffer {
  /** Names exactly this file. */
  key: string;
  /** The server's name in `mcp.json`. */
  id: string;
  title: string;
  version: string;
  description: string;
  author: string;
  runs: string;
  env: Record<string, string>;
  tools: string[];
  fields: BundleField[];
  trusted: boolean;
  /** The version that is installed now. */
  installed?: string;
}

export interface BundleChoices {
  key: string;
  values: Record<string, string>;
  trusted: boolean;
}

/** `.dxt` is the format's earlier name. */
export const isBundleName = (name: string): boolean => /\.(mcpb|dxt)$/i.test(name);

export const tooLarge = (name: string): Msg => msg('bundles.largerThanMb', { name });

export function bundleKeyOf(entry: ServerEntry | undefined): string | undefined {
  return entry && !isRemote(entry) && entry.command === BUNDLE_COMMAND ? (entry.args[0] ?? '') : undefined;
}
