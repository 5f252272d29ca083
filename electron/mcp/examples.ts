/** The example servers. Their entries name no path, so that they still work after Wrenchy is moved or upgraded. */
import { join } from 'node:path';
import { SHOP_SHORTCUTS } from '../../resources/shortcuts/shop';
import { VERIFICATION_SHORTCUTS } from '../../resources/shortcuts/verifications';
import { CodedError } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import { isRemote, type CatalogueItem, type ServerEntry, type StdioEntry } from '../../src/shared/servers';
import type { ShortcutList } from '../../src/shared/shortcuts';
import { ownServer } from './bundled';
import { freeName, type Config, type ConfigItem } from './config/parse';

/** Stands for the program that runs Wrenchy. Its one argument is the example's name. */
const COMMAND = 'wrenchy-example';

const EXAMPLES = {
  shop: {
    title: msg('servers.shopExample'),
    about: msg('servers.productsCustomersOrders'),
    shortcuts: SHOP_SHORTCUTS,
  },
  verifications: {
    title: msg('servers.verificationsExample'),
    about: msg('servers.findApproveArchitects'),
    shortcuts: VERIFICATION_SHORTCUTS,
  },
};

export type ExampleName = keyof typeof EXAMPLES;
export const EXAMPLE_NAMES = Object.keys(EXAMPLES) as ExampleName[];

export interface OwnPlaces {
  /** The folder with the built servers. */
  build: string;
  home: string;
}

function entryFor(name: ExampleName): StdioEntry {
  return { command: COMMAND, args: [name], env: {}, trusted: true };
}

export function exampleOf(entry: ServerEntry): ExampleName | undefined {
  return isRemote(entry) || entry.command !== COMMAND
    ? undefined
    : EXAMPLE_NAMES.find((name) => name === entry.args[0]);
}

export function exampleItems(): CatalogueItem[] {
  return EXAMPLE_NAMES.map((id) => {
    const { title, about } = EXAMPLES[id];
    return { id, ...withCodes({ title, about }), needs: 'nothing', own: true, entry: entryFor(id) };
  });
}

/** An example that the config already runs is not added again. */
export function withExamples(config: Config, names: ExampleName[]): Config {
  const items: ConfigItem[] = [...config.items];
  for (const name of names) {
    if (items.some((item) => 'entry' in item && !item.entry.disabled && exampleOf(item.entry) === name)) continue;
    const taken = items.map(({ id }) => id);
    items.push({ id: freeName(name, taken), entry: entryFor(name) });
  }
  return { ...config, items };
}

/** Of two entries for one example, the first that is switched on brings the rules. */
export function exampleShortcuts({ items }: Config): ShortcutList['shortcuts'] {
  return EXAMPLE_NAMES.flatMap((example) => {
    const entries = items.flatMap((item) => ('entry' in item && exampleOf(item.entry) === example ? [item] : []));
    const server = (entries.find(({ entry }) => !entry.disabled) ?? entries[0])?.id;
    return server === undefined ? [] : EXAMPLES[example].shortcuts.map((rule) => ({ ...rule, server, example }));
  });
}

/** What to start for an example's entry. Any other entry is returned as it is. */
export function exampleLaunch(entry: ServerEntry, { build, home }: OwnPlaces): ServerEntry {
  if (isRemote(entry) || entry.command !== COMMAND) return entry;
  const name = exampleOf(entry);
  if (!name)
    throw new CodedError(msg('servers.argumentMust', { command: COMMAND, exampleNames: EXAMPLE_NAMES.join(' or ') }));
  const { BACKEND_URL, BACKEND_TIMEOUT_MS } = process.env;
  const { command, args, env } = ownServer(build, name, [], {
    DATA_FILE: join(home, 'examples', `${name}.db`),
    ...(BACKEND_URL && { BACKEND_URL }),
    ...(BACKEND_TIMEOUT_MS && { BACKEND_TIMEOUT_MS }),
    ...entry.env,
  });
  return { ...entry, command, args, env };
}
