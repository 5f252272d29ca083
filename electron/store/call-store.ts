import { randomUUID } from 'node:crypto';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import type { JsonObject } from '../../src/shared/json';
import type { CallRecord, CallRequest, CallState, ToolResult, ToolStats } from '../../src/shared/tools';
import type { Database } from './database';
import { ifPossible } from './faults';

const PAGE = 100;
const LISTED = '(chat_id IS NULL OR chat_id NOT IN (SELECT id FROM chats WHERE deleted_at IS NOT NULL))';

/** Every call that ran, with its whole result. */
export class CallStore {
  constructor(private readonly database: Database) {}

  /** Recorded before the call is sent, so that a crash leaves it marked as interrupted. */
  async start({ server, tool, arguments: values, chatId }: CallRequest): Promise<string> {
    const id = randomUUID();
    this.database.run(
      `INSERT INTO calls (id, chat_id, server, tool, state, owner, started_at, arguments)
       VALUES (?, (SELECT id FROM chats WHERE id = ?), ?, ?, 'running', ?, ?, ?)`,
      ...[id, chatId ?? null, server, tool, this.database.owners.claim(), Date.now(), JSON.stringify(values)],
    );
    return id;
  }

  async finish(id: string, state: CallState, durationMs: number, result: ToolResult): Promise<void> {
    const sql = 'UPDATE calls SET state = ?, owner = NULL, duration_ms = ?, result = ? WHERE id = ?';
    this.database.run(sql, state, durationMs, JSON.stringify(result), id);
  }

  async has(id: string): Promise<boolean> {
    return this.database.get('SELECT 1 FROM calls WHERE id = ?', id) !== undefined;
  }

  async result(id: string): Promise<ToolResult> {
    const row = this.database.get<{ result: string | null }>('SELECT result FROM calls WHERE id = ?', id);
    if (!row?.result) throw badInput(msg('store.callNoStoredResult'));
    return this.database.parse<ToolResult>(row.result);
  }

  /** The newest calls whose server, tool, arguments or start of result contain the text. */
  async search(text: string): Promise<CallRecord[]> {
    const rows = this.database.all<Omit<CallRecord, 'arguments'> & { arguments: string }>(
      `SELECT id, server, tool, arguments, state, started_at AS startedAt, duration_ms AS durationMs FROM calls
       WHERE ${LISTED}
         AND (?1 = '' OR instr(lower(server || ' ' || tool || ' ' || arguments || substr(coalesce(result, ''), 1, 4000)), lower(?1)))
       ORDER BY started_at DESC LIMIT ${PAGE}`,
      text,
    );
    return rows.map((row) => ({ ...row, arguments: this.database.parse<JsonObject>(row.arguments) }));
  }

  async stats(): Promise<ToolStats[]> {
    return this.database.all<ToolStats>(
      `SELECT server, tool, count(*) AS calls, sum(state = 'failed') AS failures,
              avg(duration_ms) FILTER (WHERE place IN ((total + 1) / 2, (total + 2) / 2)) AS medianMs
       FROM (SELECT server, tool, state, duration_ms,
                    row_number() OVER (PARTITION BY server, tool ORDER BY duration_ms) AS place,
                    count(*) OVER (PARTITION BY server, tool) AS total
             FROM calls WHERE duration_ms IS NOT NULL AND ${LISTED})
       GROUP BY server, tool ORDER BY calls DESC, tool`,
    );
  }

  recover(): void {
    for (const { id, owner } of this.database.all<{ id: string; owner: number }>(
      'SELECT id, owner FROM calls WHERE owner IS NOT NULL',
    )) {
      const sql = "UPDATE calls SET state = 'interrupted', owner = NULL WHERE id = ? AND owner = ?";
      if (!this.database.owners.isAlive(owner)) ifPossible(() => this.database.run(sql, id, owner));
    }
  }
}
