import type { Message } from '../../src/shared/chat';
import type { Database } from './database';
import type { SearchIndex } from './search-index';

const bodyOf = ({ branches, ...stored }: Message): string => JSON.stringify(stored);

/** The messages of the chats, each a tree. Writes belong in the caller's transaction. */
export class MessageTree {
  constructor(
    private readonly database: Database,
    private readonly index: SearchIndex,
  ) {}

  /** As the newest of its parent's children. */
  add(chatId: string, message: Message): void {
    const { id, parentId } = message;
    const newest = this.database.get<{ position: number | null }>(
      'SELECT max(position) AS position FROM messages WHERE chat_id = ? AND parent_id IS ?',
      chatId,
      parentId,
    );
    this.database.run(
      'INSERT INTO messages (id, chat_id, parent_id, owner, body, position) VALUES (?, ?, ?, ?, ?, ?)',
      ...[id, chatId, parentId, this.ownerOf(message), bodyOf(message), (newest?.position ?? -1) + 1],
    );
    if (message.state !== 'running') this.index.setMessage(chatId, message);
  }

  replace(message: Message): void {
    const chatId = this.chatOf(message.id);
    if (!chatId) return;
    const sql = 'UPDATE messages SET body = ?, owner = ? WHERE id = ?';
    this.database.run(sql, bodyOf(message), this.ownerOf(message), message.id);
    if (message.state !== 'running') this.index.setMessage(chatId, message);
  }

  private ownerOf({ state }: Message): number | null {
    return state === 'running' ? this.database.owners.claim() : null;
  }

  chatOf(messageId: string): string | undefined {
    return this.database.get<{ chat_id: string }>('SELECT chat_id FROM messages WHERE id = ?', messageId)?.chat_id;
  }

  leafOf(chatId: string): string | null {
    return this.database.get<{ id: string | null }>('SELECT leaf_id AS id FROM chats WHERE id = ?', chatId)?.id ?? null;
  }

  isRunning(chatId: string): boolean {
    return this.database.get('SELECT 1 FROM messages WHERE owner IS NOT NULL AND chat_id = ?', chatId) !== undefined;
  }

  /** Oldest first. */
  children(chatId: string, parentId: string | null): string[] {
    const sql = 'SELECT id FROM messages WHERE chat_id = ? AND parent_id IS ? ORDER BY position';
    return this.database.all<{ id: string }>(sql, chatId, parentId).map(({ id }) => id);
  }

  /** The ids that lead down to `lastId`, oldest first: at most `limit`, and none above `firstId`. */
  path(chatId: string, lastId: string | null, { limit = Number.MAX_SAFE_INTEGER, firstId = '' } = {}): string[] {
    const rows = this.database.all<{ id: string }>(
      `WITH RECURSIVE branch (id, parent_id) AS (
         SELECT id, parent_id FROM messages WHERE id = ?2 AND chat_id = ?1
         UNION
         SELECT m.id, m.parent_id FROM branch JOIN messages m ON m.id = branch.parent_id WHERE branch.id <> ?4
         LIMIT ?3
       ) SELECT id FROM branch`,
      ...[chatId, lastId, limit, firstId],
    );
    return rows.map(({ id }) => id).reverse();
  }

  /** The message and all that follows it in the active branch, or nothing if it is in another. */
  activeFrom(chatId: string, firstId: string): string[] {
    const ids = this.path(chatId, this.leafOf(chatId), { firstId });
    return ids[0] === firstId ? ids : [];
  }

  /** Where one ends up by taking the newest child at each step. */
  tipOf(chatId: string, messageId: string): string {
    let tip = messageId;
    for (let next; (next = this.children(chatId, tip).at(-1));) tip = next;
    return tip;
  }

  read(messageId: string): Message | undefined {
    const row = this.database.get<{ body: string }>('SELECT body FROM messages WHERE id = ?', messageId);
    return row && this.database.parse<Message>(row.body);
  }

  withBranches(chatId: string, message: Message): Message {
    const branches = this.children(chatId, message.parentId);
    return branches.length > 1 ? { ...message, branches } : message;
  }

  load(chatId: string, ids: string[]): Message[] {
    return ids.flatMap((id) => this.read(id) ?? []).map((message) => this.withBranches(chatId, message));
  }
}
