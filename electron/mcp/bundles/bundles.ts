/** Installs, updates and removes bundles. Each version has a folder of its own, so a failed update leaves the old one running. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BUNDLE_COMMAND, bundleKeyOf, type BundleChoices, type BundleOffer } from '../../../src/shared/bundles';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { launchLine, type ServerEntry, type StdioEntry } from '../../../src/shared/servers';
import type { PolicyStore } from '../../store/policy-store';
import type { Secrets } from '../../system/secrets';
import type { ConfigFile } from '../config/config-file';
import type { ConfigEditor } from '../config/editor';
import { freeName } from '../config/parse';
import type { Hub } from '../hub';
import { Archive } from './archive';
import { checked, fieldsOf } from './fields';
import { commandOf, folderOf, installedManifest } from './launch';
import type { Manifest } from './manifest';

interface Surroundings {
  home: string;
  config: ConfigFile;
  editor: ConfigEditor;
  secrets: Secrets;
  policies: PolicyStore;
  hub: Hub;
}

interface Installed {
  id: string;
  key: string;
  entry: StdioEntry;
  manifest?: Manifest;
}

/** A server that was just told to stop may hold its files for a moment. */
const REMOVAL = { recursive: true, force: true, maxRetries: 8, retryDelay: 200 };

const digestOf = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');
const slugOf = (name: string): string =>
  name
    .replace(/[^\w-]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 40) || 'bundle';
/** What the versions of one bundle share. Another author's bundle of the same name must not get its secrets. */
const familyOf = ({ name, author }: Manifest): string =>
  `${slugOf(name)}-${digestOf(JSON.stringify([name, author.name])).slice(0, 6)}`;

export class Bundles {
  /** The file that the user is looking at. */
  private inspected?: { key: string; archive: Archive; manifest: Manifest };

  constructor(private readonly around: Surroundings) {}

  private all(): Installed[] {
    return this.around.config.read().items.flatMap((item) => {
      const key = 'entry' in item ? bundleKeyOf(item.entry) : undefined;
      if (!key || !('entry' in item)) return [];
      return { id: item.id, key, entry: item.entry as StdioEntry, manifest: installedManifest(this.around.home, key) };
    });
  }

  private earlier(manifest: Manifest): Installed | undefined {
    return this.all().find(({ key }) => key.startsWith(`${familyOf(manifest)}-`));
  }

  private offer(key: string, manifest: Manifest): BundleOffer {
    const earlier = this.earlier(manifest);
    const taken = this.around.config.read().items.map(({ id }) => id);
    const command = commandOf(manifest);
    const plain = (text: string): string =>
      text.replaceAll('${__dirname}', '.').replace(/\$\{user_config\.(\w+)\}/g, '<$1>');
    return {
      key,
      id: earlier?.id ?? freeName(slugOf(manifest.name), taken),
      title: manifest.display_name?.trim() || manifest.name,
      version: manifest.version,
      description: manifest.description,
      author: manifest.author.name,
      runs: plain(launchLine(command)),
      env: Object.fromEntries(Object.entries(command.env).map(([name, value]) => [name, plain(value)])),
      tools: (manifest.tools ?? []).map(({ name }) => name),
      fields: fieldsOf(manifest, earlier?.entry.env),
      trusted: earlier?.entry.trusted ?? false,
      installed: earlier?.manifest?.version,
    };
  }

  async inspect(name: string, bytes: Uint8Array): Promise<BundleOffer> {
    const archive = new Archive(name, bytes);
    const manifest = (await import('./manifest')).manifestOf(archive);
    const key = `${familyOf(manifest)}-${digestOf(bytes).slice(0, 10)}`;
    this.inspected = { key, archive, manifest };
    return this.offer(key, manifest);
  }

  installed(id: string): BundleOffer {
    const { key, manifest } = this.all().find((one) => one.id === id) ?? {};
    if (!key || !manifest) throw badInput(msg('bundles.bundleFilesGone'));
    return this.offer(key, manifest);
  }

  private async unpack(folder: string, archive: Archive, manifest: Manifest): Promise<void> {
    const unfinished = `${folder}.part`;
    try {
      await rm(unfinished, REMOVAL);
      await archive.unpack(unfinished);
      await writeFile(join(unfinished, 'manifest.json'), JSON.stringify(manifest, null, 2));
      await rm(folder, REMOVAL);
      await rename(unfinished, folder);
    } finally {
      await rm(unfinished, REMOVAL);
    }
  }

  /** Also changes the settings of one that is installed. */
  async install({ key, values, trusted }: BundleChoices): Promise<void> {
    const { home, editor, secrets, policies, hub } = this.around;
    const fresh = this.inspected?.key === key ? this.inspected : undefined;
    const manifest = fresh?.manifest ?? installedManifest(home, key);
    if (!manifest) throw badInput(msg('bundles.openBundleAgain'));
    const [{ id, fields }, earlier] = [this.offer(key, manifest), this.earlier(manifest)];
    const settings = fields.map((field) => ({ field, value: checked(field, values[field.key] ?? field.value) }));
    const folder = folderOf(home, key);
    if (fresh && !existsSync(join(folder, 'manifest.json'))) await this.unpack(folder, fresh.archive, manifest);

    const env: StdioEntry['env'] = {};
    for (const { field, value } of settings) {
      const secret = `secret:${familyOf(manifest)}/${field.key.replace(/\W/g, '_')}`;
      if (field.sensitive && value) await secrets.set(secret, value);
      env[field.key] = !field.sensitive ? value : value ? `\${${secret}}` : (earlier?.entry.env[field.key] ?? '');
    }
    await editor.save(
      { id, entry: { ...earlier?.entry, command: BUNDLE_COMMAND, args: [key], env, trusted } },
      earlier?.id,
    );
    if (!earlier) policies.replaceAll(id, []);
    this.inspected = undefined;
    hub.reload();
    // A new secret doesn't show in the entry.
    for (const server of hub.all()) if (server.id === id && server.state.status !== 'starting') server.start();
    await this.tidy(earlier?.entry);
  }

  /** Deletes the files of an entry that has been replaced or removed. */
  async tidy(entry: ServerEntry | undefined): Promise<void> {
    const key = bundleKeyOf(entry);
    if (!key || !installedManifest(this.around.home, key) || this.all().some((one) => one.key === key)) return;
    await rm(folderOf(this.around.home, key), REMOVAL);
  }
}
