/** Between a chat and its row. */
import type { Chat } from '../../src/shared/chat';
import type { Database } from './database';

export interface ChatRow {
  id: string;
  title: string;
  updated_at: number;
  leaf_id: string | null;
  servers_off: string;
  pinned: number;
  options: string | null;
  model: string | null;
  deleted_at: number | null;
  project_id: string | null;
}

export const jsonOrNull = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));

export function chatOf(database: Database, row: ChatRow): Chat {
  return {
    id: row.id,
    title: row.title,
    updatedAt: row.updated_at,
    serversOff: database.parse(row.servers_off),
    ...(row.pinned === 1 && { pinned: true }),
    ...(row.options !== null && { options: database.parse(row.options) }),
    ...(row.model !== null && { model: database.parse(row.model) }),
    ...(row.project_id !== null && { projectId: row.project_id }),
  };
}

/** Deleted or not. */
export function chatRow(database: Database, id: string): ChatRow | undefined {
  return database.get<ChatRow>('SELECT * FROM chats WHERE id = ?', id);
}

/** Pinned first, then the newest. */
export function listedRows(database: Database, limit = -1, projectId?: string): ChatRow[] {
  return database.all<ChatRow>(
    `SELECT * FROM chats WHERE deleted_at IS NULL ${projectId ? 'AND project_id = ?' : ''} ORDER BY pinned DESC, updated_at DESC LIMIT ?`,
    ...(projectId ? [projectId] : []),
    limit,
  );
}

export function insertChat(database: Database, chat: Chat): void {
  database.run(
    'INSERT INTO chats (id, title, updated_at, servers_off, pinned, options, model, project_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    ...[chat.id, chat.title, chat.updatedAt, JSON.stringify(chat.serversOff)],
    ...[chat.pinned ? 1 : 0, jsonOrNull(chat.options), jsonOrNull(chat.model), chat.projectId ?? null],
  );
}
