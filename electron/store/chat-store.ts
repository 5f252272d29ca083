import { randomUUID } from 'node:crypto';
import { interrupt, textIn, type Chat, type Message, type TurnRequest, type TurnStart } from '../../src/shared/chat';
import { WrenchyError } from '../../src/shared/errors';
import { clip } from '../../src/shared/text';
import { isAlive, type Database } from './database';

const TITLE_CHARS = 60;
const CHAT_COLUMNS = 'id, title, updated_at AS updatedAt, servers_off AS serversOff';
type ChatRow = Omit<Chat, 'serversOff'> & { serversOff: string };

const chatOf = (row: ChatRow): Chat => ({ ...row, serversOff: JSON.parse(row.serversOff) as string[] });

export class ChatStore {
  constructor(private readonly database: Database) {}

  async list(limit: number): Promise<Chat[]> {
    return this.database
      .all<ChatRow>(`SELECT ${CHAT_COLUMNS} FROM chats ORDER BY updated_at DESC LIMIT ?`, limit)
      .map(chatOf);
  }

  /** A page of the active branch, oldest first: the newest messages, or those that end at `lastId`. */
  async messages(chatId: string, limit: number, lastId?: string): Promise<Message[]> {
    const rows = this.database.all<{ body: string }>(
      `WITH RECURSIVE branch (parent_id, body, depth) AS (
         SELECT parent_id, body, 1 FROM messages
         WHERE chat_id = ?1 AND id = coalesce(?3, (SELECT leaf_id FROM chats WHERE id = ?1))
         UNION ALL
         SELECT m.parent_id, m.body, depth + 1 FROM messages m JOIN branch ON m.id = branch.parent_id WHERE depth < ?2
       ) SELECT body FROM branch ORDER BY depth DESC`,
      chatId,
      limit,
      lastId ?? null,
    );
    return rows.map((row) => JSON.parse(row.body) as Message);
  }

  /** Stores the user's message, if there is one, and an empty reply that this process owns. One turn runs per chat. */
  async begin({ chatId, parts, model, serversOff }: TurnRequest): Promise<TurnStart> {
    const { database } = this;
    this.recover();
    return database.transaction(() => {
      const id = chatId ?? randomUUID();
      const createdAt = Date.now();
      if (!chatId) {
        const title = clip(textIn(parts).slice(0, 500).trim().replace(/\s+/g, ' '), TITLE_CHARS) || 'Untitled';
        database.run(
          'INSERT INTO chats (id, title, updated_at, servers_off) VALUES (?, ?, ?, ?)',
          id,
          title,
          createdAt,
          JSON.stringify(serversOff),
        );
      }
      const leaf = database.get<{ leaf_id: string | null }>('SELECT leaf_id FROM chats WHERE id = ?', id);
      if (!leaf) throw new WrenchyError('bad-input', 'That chat no longer exists.');
      if (database.get('SELECT 1 FROM messages WHERE owner IS NOT NULL AND chat_id = ?', id)) {
        throw new WrenchyError('chat-busy', 'This chat is still answering. Wait for it, or stop it.');
      }
      const question: Message | undefined =
        parts.length > 0
          ? { id: randomUUID(), parentId: leaf.leaf_id, role: 'user', createdAt, parts, state: 'sent' }
          : undefined;
      const reply: Message = {
        id: randomUUID(),
        parentId: question?.id ?? leaf.leaf_id,
        role: 'assistant',
        createdAt,
        parts: [],
        state: 'running',
        model,
      };
      for (const message of question ? [question, reply] : [reply]) {
        const owner = message === reply ? process.pid : null;
        database.run(
          'INSERT INTO messages VALUES (?, ?, ?, ?, ?)',
          message.id,
          id,
          message.parentId,
          owner,
          JSON.stringify(message),
        );
      }
      database.run('UPDATE chats SET leaf_id = ?, updated_at = ? WHERE id = ?', reply.id, createdAt, id);
      const chat = chatOf(database.get<ChatRow>(`SELECT ${CHAT_COLUMNS} FROM chats WHERE id = ?`, id) as ChatRow);
      return { chat, question, reply };
    });
  }

  save(message: Message): void {
    const owner = message.state === 'running' ? process.pid : null;
    this.database.run(
      'UPDATE messages SET body = ?, owner = ? WHERE id = ?',
      JSON.stringify(message),
      owner,
      message.id,
    );
  }

  /** Marks the turns of dead processes as interrupted. Nothing is run again. */
  recover(): void {
    for (const { owner, body } of this.database.all<{ owner: number; body: string }>(
      'SELECT owner, body FROM messages WHERE owner IS NOT NULL',
    )) {
      if (!isAlive(owner)) this.save(interrupt(JSON.parse(body) as Message));
    }
  }

  async setServersOff(chatId: string, serversOff: string[]): Promise<void> {
    this.database.run('UPDATE chats SET servers_off = ? WHERE id = ?', JSON.stringify(serversOff), chatId);
  }

  async remove(chatId: string): Promise<void> {
    this.database.run('DELETE FROM chats WHERE id = ?', chatId);
  }
}
