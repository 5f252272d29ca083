import type { Routine } from '../../src/shared/routines';
import type { Database } from './database';

export interface Watermark {
  /** The schedule has been seen to until then. */
  doneUntil: number;
  /** The marks of the files that have been in the watched folder. */
  seen: string[];
}

export class RoutineStore {
  constructor(private readonly database: Database) {}

  list(): Routine[] {
    return this.database
      .all<{ body: string }>('SELECT body FROM routines')
      .map(({ body }) => this.database.parse<Routine>(body))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  save(routine: Routine, { doneUntil, seen }: Watermark): void {
    this.database.run(
      'INSERT OR REPLACE INTO routines VALUES (?, ?, ?, ?)',
      routine.id,
      JSON.stringify(routine),
      doneUntil,
      JSON.stringify(seen),
    );
  }

  watermark(id: string): Watermark | undefined {
    const row = this.database.get<{ done_until: number; seen: string }>('SELECT * FROM routines WHERE id = ?', id);
    return row && { doneUntil: row.done_until, seen: this.database.parse(row.seen) };
  }

  advance(id: string, { doneUntil, seen }: Partial<Watermark>): void {
    this.database.run(
      'UPDATE routines SET done_until = coalesce(?, done_until), seen = coalesce(?, seen) WHERE id = ?',
      ...[doneUntil ?? null, seen ? JSON.stringify(seen) : null, id],
    );
  }

  noteRun(id: string, chatId: string): void {
    const run = JSON.stringify({ at: Date.now(), chatId });
    this.database.run("UPDATE routines SET body = json_set(body, '$.lastRun', json(?)) WHERE id = ?", run, id);
  }

  remove(id: string): void {
    this.database.run('DELETE FROM routines WHERE id = ?', id);
  }
}
