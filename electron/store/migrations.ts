import type { Database } from './database';
import { SearchIndex } from './search-index';

interface Migration {
  sql: string;
  /** Runs after the SQL, in the same transaction. */
  backfill?: (database: Database) => void;
}

const VERSION_1 = `
  CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    leaf_id TEXT,
    servers_off TEXT NOT NULL DEFAULT '[]'
  );
  CREATE INDEX chats_by_time ON chats (updated_at);
  CREATE TABLE messages (
    id TEXT PRIMARY KEY,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    parent_id TEXT,
    -- The process that is running this turn; null once it has ended.
    owner INTEGER,
    body TEXT NOT NULL
  );
  CREATE INDEX messages_by_chat ON messages (chat_id);
  CREATE INDEX messages_running ON messages (owner) WHERE owner IS NOT NULL;
  CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    chat_id TEXT REFERENCES chats ON DELETE CASCADE,
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    state TEXT NOT NULL,
    owner INTEGER,
    started_at INTEGER NOT NULL,
    duration_ms INTEGER,
    arguments TEXT NOT NULL,
    result TEXT
  );
  CREATE INDEX calls_by_time ON calls (started_at);
  CREATE INDEX calls_by_chat ON calls (chat_id);
  CREATE INDEX calls_running ON calls (owner) WHERE owner IS NOT NULL;
  CREATE TABLE policies (
    server TEXT NOT NULL,
    -- Empty for the whole server.
    tool TEXT NOT NULL,
    definition_hash TEXT NOT NULL,
    policy TEXT NOT NULL,
    PRIMARY KEY (server, tool)
  );
  `;

const VERSION_2 = `
  ALTER TABLE chats ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN options TEXT;
  ALTER TABLE chats ADD COLUMN model TEXT;
  ALTER TABLE chats ADD COLUMN deleted_at INTEGER;
  UPDATE chats SET model = (SELECT body -> 'model' FROM messages WHERE id = leaf_id AND json_valid(body));
  DROP INDEX chats_by_time;
  CREATE INDEX chats_in_order ON chats (pinned, updated_at) WHERE deleted_at IS NULL;
  CREATE INDEX chats_deleted ON chats (deleted_at) WHERE deleted_at IS NOT NULL;

  -- Its place among the messages that have the same parent.
  ALTER TABLE messages ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
  DROP INDEX messages_by_chat;
  CREATE INDEX messages_by_parent ON messages (chat_id, parent_id, position, id);
  DROP INDEX messages_running;
  CREATE INDEX messages_running ON messages (chat_id) WHERE owner IS NOT NULL;

  -- The id is empty for the new chat. Two tables, because changing a column writes its whole row again.
  CREATE TABLE drafts (chat_id TEXT PRIMARY KEY, text TEXT NOT NULL);
  CREATE TABLE draft_attachments (chat_id TEXT PRIMARY KEY, attachments TEXT NOT NULL);
  CREATE TRIGGER drafts_go_with_chat AFTER DELETE ON chats BEGIN
    DELETE FROM drafts WHERE chat_id = old.id;
    DELETE FROM draft_attachments WHERE chat_id = old.id;
  END;

  CREATE TABLE search_entries (
    -- The rowid in search_terms. It is declared, so VACUUM keeps it.
    key INTEGER PRIMARY KEY,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    -- Empty for the title.
    message_id TEXT NOT NULL,
    UNIQUE (chat_id, message_id)
  );
  CREATE VIRTUAL TABLE search_terms USING fts5 (
    terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii,
    prefix = '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15'
  );
  CREATE TRIGGER terms_go_with_entry AFTER DELETE ON search_entries BEGIN
    DELETE FROM search_terms WHERE rowid = old.key;
  END;
  `;

const VERSION_3 = `
  -- The projects themselves are a setting.
  ALTER TABLE chats ADD COLUMN project_id TEXT;
  CREATE INDEX chats_by_project ON chats (project_id, pinned, updated_at) WHERE project_id IS NOT NULL;
  CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    project_id TEXT,
    text TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    -- By the built-in search model, once it was needed.
    vector BLOB
  );
  CREATE TABLE routines (
    id TEXT PRIMARY KEY,
    body TEXT NOT NULL,
    -- The schedule has been seen to until then.
    done_until INTEGER NOT NULL,
    -- What was in the watched folder.
    seen TEXT NOT NULL
  );
  `;

/** Each entry takes the database one version up. Released entries never change: add another. */
export const MIGRATIONS: Migration[] = [
  { sql: VERSION_1 },
  { sql: VERSION_2, backfill: (database) => new SearchIndex(database).addAll() },
  { sql: VERSION_3 },
];
