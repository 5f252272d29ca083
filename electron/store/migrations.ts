/** Each entry takes the database one version up. Released entries never change: add another. */
export const MIGRATIONS: string[] = [
  `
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
  `,
];
