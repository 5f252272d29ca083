import { textIn, type Message, type SearchHit } from '../../src/shared/chat';
import type { Database } from './database';
import { parseQuery, snippetOf, termsOf, type Query } from './search-text';

const KEYS_PER_MS = 16;
const TITLE = '';

/**
 * Full-text search. An entry's key is its time, so FTS5 yields the newest matches first and can stop after a page,
 * however many there are. Writes belong in the caller's transaction.
 */
export class SearchIndex {
  private last = { at: 0, key: -1 };

  constructor(private readonly database: Database) {}

  /** A title counts as new as its chat. */
  setTitle(chatId: string, title: string, updatedAt: number): void {
    this.put(chatId, TITLE, title, updatedAt);
  }

  setMessage(chatId: string, { id, parts, createdAt }: Message): void {
    this.put(chatId, id, textIn(parts), createdAt);
  }

  /** Fills an empty index. */
  addAll(): void {
    const { database } = this;
    for (const { id, title, at } of database.all<{ id: string; title: string; at: number }>(
      'SELECT id, title, updated_at AS at FROM chats ORDER BY updated_at',
    ))
      this.setTitle(id, title, at);
    const page = 'SELECT rowid, chat_id, body FROM messages WHERE rowid > ? AND owner IS NULL ORDER BY rowid LIMIT 50';
    for (let after = 0, more = true; more;) {
      const rows = database.all<{ rowid: number; chat_id: string; body: string }>(page, after);
      for (const row of rows) this.setMessage(row.chat_id, database.parse<Message>(row.body));
      after = rows.at(-1)?.rowid ?? after;
      more = rows.length > 0;
    }
  }

  private put(chatId: string, messageId: string, text: string, at: number): void {
    const { database } = this;
    // Looking first spares a DELETE, whose trigger would make FTS5 write out a segment for each message.
    const old = database.get<{ key: number }>(
      'SELECT key FROM search_entries WHERE chat_id = ? AND message_id = ?',
      chatId,
      messageId,
    );
    if (old) database.run('DELETE FROM search_entries WHERE key = ?', old.key);
    const terms = termsOf(text);
    if (!terms) return;
    let key = at === this.last.at ? this.last.key + 1 : at * KEYS_PER_MS;
    while (database.get('SELECT 1 FROM search_entries WHERE key = ?', key)) key++;
    this.last = { at, key };
    database.run('INSERT INTO search_entries VALUES (?, ?, ?)', key, chatId, messageId);
    database.run('INSERT INTO search_terms (rowid, terms) VALUES (CAST(? AS INTEGER), ?)', key, terms);
  }

  /** Newest first. A chat's title is listed only if none of its messages is. */
  search(text: string, limit: number): SearchHit[] {
    const query = parseQuery(text);
    let hits: SearchHit[] = [];
    if (!query) return hits;
    for (const hit of this.matches(query, limit + 1)) {
      const sameChat = hits.filter(({ chatId }) => chatId === hit.chatId);
      if (!hit.messageId && sameChat.length > 0) continue;
      const title = sameChat.find(({ messageId }) => !messageId);
      if (title) hits = hits.filter((other) => other !== title);
      else if (hits.length >= limit) break;
      hits.push(hit);
    }
    return hits;
  }

  private *matches(query: Query, pageSize: number): Generator<SearchHit> {
    const { database } = this;
    for (let before = Number.MAX_SAFE_INTEGER; ;) {
      const rows = database.all<{ key: number; chatId: string; messageId: string; title: string; at: number }>(
        `SELECT key, chat_id AS chatId, message_id AS messageId, title, updated_at AS at
         FROM search_terms CROSS JOIN search_entries ON key = search_terms.rowid CROSS JOIN chats ON id = chat_id
         WHERE search_terms MATCH ? AND search_terms.rowid < CAST(? AS INTEGER) AND deleted_at IS NULL
         ORDER BY search_terms.rowid DESC LIMIT ?`,
        query.match,
        before,
        pageSize,
      );
      for (const { key, messageId, ...chat } of rows) {
        before = key;
        const row = database.get<{ body: string }>('SELECT body FROM messages WHERE id = ?', messageId);
        const message = row && database.parse<Message>(row.body);
        const snippet = snippetOf(message ? textIn(message.parts) : chat.title, query);
        if (snippet) yield { ...chat, snippet, ...(message && { messageId, at: message.createdAt }) };
      }
      if (rows.length < pageSize) return;
    }
  }
}
