import type { Draft } from '../../src/shared/chat';
import type { Database } from './database';

const NEW_CHAT = '';

export const isEmpty = ({ text, attachments }: Draft): boolean => text === '' && attachments.length === 0;

export function readDraft(database: Database, chatId = NEW_CHAT): Draft {
  const typed = database.get<{ text: string }>('SELECT text FROM drafts WHERE chat_id = ?', chatId);
  const attached = database.get<{ attachments: string }>(
    'SELECT attachments FROM draft_attachments WHERE chat_id = ?',
    chatId,
  );
  return { text: typed?.text ?? '', attachments: attached ? database.parse(attached.attachments) : [] };
}

/** An empty value takes no row, and neither does a chat that is gone. */
function write(database: Database, table: 'drafts' | 'draft_attachments', chatId: string, value: string): void {
  if (value === '') return database.run(`DELETE FROM ${table} WHERE chat_id = ?`, chatId);
  database.run(
    `INSERT OR REPLACE INTO ${table} SELECT ?1, ?2 WHERE ?1 = '${NEW_CHAT}' OR ?1 IN (SELECT id FROM chats)`,
    chatId,
    value,
  );
}

export function writeDraft(database: Database, chatId: string | undefined, { text, attachments }: Draft): void {
  database.transaction(() => {
    write(database, 'drafts', chatId ?? NEW_CHAT, text);
    write(database, 'draft_attachments', chatId ?? NEW_CHAT, attachments.length > 0 ? JSON.stringify(attachments) : '');
  });
}

/** What is in each chat's composer. Without an id, the new chat is meant. Sending a message doesn't clear it. */
export class DraftStore {
  constructor(private readonly database: Database) {}

  async get(chatId: string | undefined): Promise<Draft> {
    return readDraft(this.database, chatId);
  }

  async set(chatId: string | undefined, draft: Draft): Promise<void> {
    writeDraft(this.database, chatId, draft);
  }

  /** Leaves the attachments alone. */
  async setText(chatId: string | undefined, text: string): Promise<void> {
    write(this.database, 'drafts', chatId ?? NEW_CHAT, text);
  }
}
