import { readFile, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { abortable } from '../../src/shared/async';
import { MAX_BUNDLE_BYTES, tooLarge, type BundleField, type BundleOffer } from '../../src/shared/bundles';
import { badInput, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { count } from '../../src/shared/text';
import { expandHome } from '../system/paths';
import type { CommonOptions, Session } from './session';
import { confirm, hasTerminal, note, print, prompt } from './terminal';

export type InstallOptions = CommonOptions & { set?: string[]; trust?: boolean };

function describe({ title, version, author, description, runs, env, tools, installed }: BundleOffer): string {
  return [
    `${title} ${version}, by ${author}`,
    description,
    `Runs: ${runs}`,
    ...Object.entries(env).map(([name, value]) => `  ${name}=${value}`),
    ...(tools.length > 0 ? [`Tools: ${tools.join(', ')}`] : []),
    ...(installed ? [`It replaces version ${installed}.`] : []),
    'A server is a program, and can do whatever you can on this computer. Add only those whose source you know.',
  ].join('\n');
}

function givenValues(pairs: string[], fields: BundleField[]): Record<string, string> {
  const values: Record<string, string> = {};
  for (const pair of pairs) {
    const [, key = pair, value] = /^([^=]*)=([^]*)$/.exec(pair) ?? [];
    const field = fields.find((one) => one.key === key);
    if (!field || value === undefined)
      throw badInput(msg('cli.setTakesName', { fields: fields.map((one) => one.key).join(', ') || 'none' }));
    const item = value && (field.type === 'file' || field.type === 'directory') ? resolve(expandHome(value)) : value;
    values[key] = field.multiple && values[key] ? `${values[key]}\n${item}` : item;
  }
  return values;
}

export async function install({ services, signal }: Session, file: string, options: InstallOptions): Promise<number> {
  const { bundles, hub, catalog } = services;
  const path = resolve(expandHome(file));
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw badInput(msg('cli.noFile', { path }));
  if (found.size > MAX_BUNDLE_BYTES) throw new WrenchyError('bad-input', tooLarge(basename(path)));
  const offer = await bundles.inspect(basename(path), await readFile(path));
  const pairs = [...(options.set ?? [])];
  const given = givenValues(pairs, offer.fields);
  note(describe(offer));
  if (!(await confirm('Install it?', options.yes))) throw new WrenchyError('cancelled', msg('cli.nothingWasInstalled'));

  for (const { key, title, description, required, value, isKept, sensitive } of offer.fields) {
    if (key in given || value || isKept) continue;
    const answer = hasTerminal() && !options.yes && (await prompt(`${description}\n${title}:`, sensitive));
    if (answer) pairs.push(`${key}=${answer}`);
    else if (required) throw badInput(msg('cli.needsValue', { title, key }));
  }
  const values = givenValues(pairs, offer.fields);
  await bundles.install({ key: offer.key, values, trusted: options.trust ?? offer.trusted });

  hub.start();
  await abortable(
    hub.settled(({ id }) => id === offer.id),
    signal,
  );
  const { state } = hub.get(offer.id);
  const tools = catalog.tools().filter(({ server }) => server === offer.id);
  print(`Installed ${offer.title} ${offer.version} as "${offer.id}", with ${count(tools.length, 'tool')}.\n`);
  if (!('cause' in state)) return 0;
  note([`It did not start. ${state.cause}`, ...('stderr' in state ? state.stderr : [])].join('\n'));
  return 1;
}
