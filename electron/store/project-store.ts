import { randomUUID } from 'node:crypto';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import type { Project, ProjectDraft } from '../../src/shared/projects';
import { fold } from '../../src/shared/text';
import type { Database } from './database';
import type { SettingsStore } from './settings-store';

/** The one of that name, whatever its case and accents. */
export function named<Item extends { name: string }>(items: Item[], name: string, kind: string): Item {
  const item = items.find((one) => fold(one.name) === fold(name.trim()));
  if (item) return item;
  const known = items.length > 0 ? `There are: ${items.map((one) => one.name).join(', ')}.` : 'Make one in the app.';
  throw badInput(msg('store.noSuchName', { kind, name, known }));
}

export function checkName(others: { name: string }[], name: string): void {
  if (!name) throw badInput(msg('store.giveName'));
  if (others.some((other) => fold(other.name) === fold(name))) throw badInput(msg('store.nameTaken', { name }));
}

export class ProjectStore {
  constructor(
    private readonly database: Database,
    private readonly settings: SettingsStore,
  ) {}

  private allBut(id: string): Project[] {
    return this.settings.get().projects.filter((project) => project.id !== id);
  }

  save({ id = randomUUID(), name, ...rest }: ProjectDraft): Project {
    const project = { ...rest, id, name: name.trim() };
    checkName(this.allBut(id), project.name);
    this.settings.update({ projects: [...this.allBut(id), project].sort((a, b) => a.name.localeCompare(b.name)) });
    return project;
  }

  /** Its chats stay, outside any project. Its memories and routines go. */
  remove(id: string): void {
    this.database.transaction(() => {
      this.database.run('UPDATE chats SET project_id = NULL WHERE project_id = ?', id);
      this.database.run('DELETE FROM memories WHERE project_id = ?', id);
      this.database.run("DELETE FROM routines WHERE body ->> 'projectId' = ?", id);
    });
    this.settings.update({ projects: this.allBut(id) });
  }
}
