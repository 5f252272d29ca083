import { randomUUID } from 'node:crypto';
import { WrenchyError } from '../../src/shared/errors';
import type { Project, ProjectDraft } from '../../src/shared/projects';
import { fold } from '../../src/shared/text';
import type { Database } from './database';
import type { SettingsStore } from './settings-store';

/** The one of that name, whatever its case and accents. */
export function named<Item extends { name: string }>(items: Item[], name: string, kind: string): Item {
  const item = items.find((one) => fold(one.name) === fold(name.trim()));
  if (item) return item;
  const known = items.length > 0 ? `There are: ${items.map((one) => one.name).join(', ')}.` : 'Make one in the app.';
  throw new WrenchyError('bad-input', `There is no ${kind} called "${name}". ${known}`);
}

export function checkName(others: { name: string }[], name: string): void {
  if (!name) throw new WrenchyError('bad-input', 'Give it a name.');
  if (others.some((other) => fold(other.name) === fold(name)))
    throw new WrenchyError('bad-input', `The name "${name}" is taken. Choose another.`);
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
