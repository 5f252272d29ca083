/** The tools for each set of folders that is in use, so that chats in different projects run side by side. */
import { Emitter } from '../../src/shared/async';
import { canonical } from '../../src/shared/json';
import type { Hub } from '../mcp/hub';
import type { Catalog } from './catalog';
import type { Openings } from './file-openings';
import type { ToolRunner } from './runner';

export interface Toolset {
  hub: Hub;
  catalog: Catalog;
  runner: ToolRunner;
  openings: Openings;
}

const IDLE_MS = 15 * 60_000;

export class Toolsets {
  /** A server of any of them has changed. */
  readonly changed = new Emitter();
  private readonly open = new Map<string, { toolset: Toolset; timer: NodeJS.Timeout }>();

  /** None is closed for being idle while `isBusy`, since a turn may wait long for an approval. */
  constructor(
    private readonly main: Toolset,
    private readonly make: (hub: Hub) => Toolset,
    private readonly isBusy: () => boolean,
  ) {
    main.hub.changed.on(() => this.changed.emit());
  }

  /** Without folders, those of the settings. */
  async of(folders: string[] | undefined): Promise<Toolset> {
    if (!folders) return this.main;
    const key = canonical(folders);
    const known = this.open.get(key);
    const toolset = known?.toolset ?? this.make(this.main.hub.branch(folders));
    const timer =
      known?.timer.refresh() ?? setTimeout(() => (this.isBusy() ? timer.refresh() : this.end(key)), IDLE_MS).unref();
    this.open.set(key, { toolset, timer });
    if (!known) {
      toolset.hub.changed.on(() => this.changed.emit());
      toolset.hub.start();
    }
    await toolset.hub.settled(({ bundled }) => bundled);
    return toolset;
  }

  get hubs(): Hub[] {
    return [this.main.hub, ...[...this.open.values()].map(({ toolset }) => toolset.hub)];
  }

  private async end(key: string): Promise<void> {
    const one = this.open.get(key);
    this.open.delete(key);
    clearTimeout(one?.timer);
    await one?.toolset.hub.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.main.hub.close(), ...[...this.open.keys()].map((key) => this.end(key))]);
  }
}
