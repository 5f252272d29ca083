import { Emitter } from '../../src/shared/async';
import { DEFAULT_SETTINGS, type Settings } from '../../src/shared/settings';
import type { Database } from './database';

/** A row for each setting, so that the app and the command never overwrite each other's changes. */
export class SettingsStore {
  readonly changed = new Emitter<Settings>();

  constructor(private readonly database: Database) {}

  get(): Settings {
    const rows = this.database.all<{ key: string; value: string }>('SELECT key, value FROM settings');
    return {
      ...DEFAULT_SETTINGS,
      ...Object.fromEntries(rows.map(({ key, value }) => [key, this.database.parse(value)])),
    };
  }

  update(change: Partial<Settings>): Settings {
    this.database.transaction(() => {
      for (const [key, value] of Object.entries(change)) {
        if (value !== undefined)
          this.database.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', key, JSON.stringify(value));
      }
    });
    const settings = this.get();
    this.changed.emit(settings);
    return settings;
  }
}
