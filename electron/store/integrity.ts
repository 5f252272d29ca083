import type { Database } from './database';

/** In each version that has them. */
const JSON_COLUMNS = {
  settings: ['value'],
  chats: ['servers_off', 'options', 'model'],
  messages: ['body'],
  calls: ['arguments', 'result'],
  draft_attachments: ['attachments'],
};

/** Reads the whole database. Returns the first thing that is wrong with it, if any. */
export function findDamage(database: Database): string | undefined {
  const verdict = database.get<{ integrity_check: string }>('PRAGMA integrity_check(1)')?.integrity_check;
  if (verdict !== 'ok') return verdict?.split('\n').at(-1);
  for (const [table, columns] of Object.entries(JSON_COLUMNS)) {
    const present = database.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table);
    for (const { name } of present.filter((column) => columns.includes(column.name))) {
      // SQLite also rejects sound JSON that is nested very deeply, so the parser that reads it has the last word.
      const sql = `SELECT ${name} AS json FROM ${table} WHERE ${name} IS NOT NULL AND NOT json_valid(${name})`;
      try {
        for (const { json } of database.all<{ json: string }>(sql)) JSON.parse(json);
      } catch (error) {
        if (error instanceof SyntaxError) return `a value in ${table} is unreadable`;
        throw error;
      }
    }
  }
  return undefined;
}
