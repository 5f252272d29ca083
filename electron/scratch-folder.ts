import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openServices, type Services } from './services';

/** A throwaway folder with its own file server and store, so that a model test touches nothing of the user's. */
export class ScratchFolder {
  private opened?: { home: string; folder: string; services: Promise<Services> };

  constructor(private readonly build: string) {}

  private open(): NonNullable<ScratchFolder['opened']> {
    if (this.opened) return this.opened;
    const home = mkdtempSync(join(tmpdir(), 'wrenchy-test-'));
    const folder = join(home, 'folder');
    mkdirSync(folder);
    const services = openServices({ home, build: this.build, folders: () => [folder] }).then(
      (opened) => (opened.hub.start(), opened),
    );
    return (this.opened = { home, folder, services });
  }

  services(): Promise<Services> {
    return this.open().services;
  }

  async reset(files?: Record<string, string>): Promise<Record<string, string>> {
    if (!files && !this.opened) return {};
    const { home, folder, services } = this.open();
    const had: Record<string, string> = {};
    for (const item of readdirSync(folder, { withFileTypes: true })) {
      if (item.isFile()) had[item.name] = readFileSync(join(folder, item.name), 'utf8');
      rmSync(join(folder, item.name), { recursive: true });
    }
    for (const [name, text] of Object.entries(files ?? {})) writeFileSync(join(folder, name), text);
    if (files) return had;
    this.opened = undefined;
    await (await services).close();
    rmSync(home, { recursive: true, force: true });
    return had;
  }
}
