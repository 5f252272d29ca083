import { randomUUID } from 'node:crypto';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { MAX_MEMORY_CHARS, type Memory, type MemoryDraft } from '../../src/shared/knowledge';
import { fold } from '../../src/shared/text';
import type { Database } from './database';

const MAX_MEMORIES = 5000;

interface Row {
  id: string;
  project_id: string | null;
  text: string;
  created_at: number;
  vector: Uint8Array | null;
}

export class MemoryStore {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  list(): Memory[] {
    return this.database
      .all<Row>('SELECT id, project_id, text, created_at FROM memories ORDER BY created_at DESC, rowid DESC')
      .map(({ id, project_id, text, created_at }) => ({
        id,
        text,
        createdAt: created_at,
        ...(project_id && { projectId: project_id }),
      }));
  }

  /** Those that hold in a project, or outside any, oldest first. */
  holdingIn(projectId: string | undefined): { id: string; text: string; vector?: Float32Array }[] {
    return this.database
      .all<Row>(
        'SELECT * FROM memories WHERE project_id IS NULL OR project_id = ? ORDER BY created_at, rowid',
        projectId ?? null,
      )
      .map(({ id, text, vector }) => ({
        id,
        text,
        ...(vector && { vector: new Float32Array(Uint8Array.from(vector).buffer) }),
      }));
  }

  /** A fact that is there already is kept once. */
  save({ id, text: written, projectId }: MemoryDraft): Memory {
    const text = written.trim().replace(/\s+/g, ' ');
    if (!text || text.length > MAX_MEMORY_CHARS)
      throw badInput(msg('store.memoryOneFact', { maxMemoryChars: MAX_MEMORY_CHARS }));
    return this.database.transaction(() => {
      const all = this.list();
      const old = all.find((one) =>
        id ? one.id === id : one.projectId === projectId && fold(one.text) === fold(text),
      );
      if (!old && all.length >= MAX_MEMORIES) throw badInput(msg('store.memoryFullFacts', { limit: MAX_MEMORIES }));
      const memory = { id: old?.id ?? randomUUID(), text, createdAt: Date.now(), ...(projectId && { projectId }) };
      this.database.run(
        'INSERT OR REPLACE INTO memories VALUES (?, ?, ?, ?, NULL)',
        memory.id,
        projectId ?? null,
        text,
        memory.createdAt,
      );
      return memory;
    });
  }

  /** A text that was edited meanwhile gets none. */
  saveVectors(memories: { id: string; text: string; vector?: Float32Array }[]): void {
    this.database.transaction(() => {
      for (const { id, text, vector } of memories)
        if (vector)
          this.database.run(
            'UPDATE memories SET vector = ? WHERE id = ? AND text = ?',
            new Uint8Array(vector.buffer),
            id,
            text,
          );
    });
  }

  remove(id: string): void {
    this.database.run('DELETE FROM memories WHERE id = ?', id);
  }
}
