import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Draft, Message } from '../../../src/shared/chat';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { formatBytes } from '../../../src/shared/text';
import { writeWhole } from '../backups';
import { chatOf, chatRow, listedRows, type ChatRow } from '../chat-rows';
import type { Database } from '../database';
import { isEmpty, readDraft } from '../draft-store';
import { MessageTree } from '../message-tree';
import { SearchIndex } from '../search-index';
import { FORMAT, FORMAT_VERSION, MAX_FILE_BYTES, type ExportedCall, type ExportedChat } from './format';
import { markdownOf } from './markdown';

export interface ExportRequest {
  ids?: string[];
  format: 'markdown' | 'json';
  path: string;
}

function draftOf(database: Database, chatId?: string): Draft | undefined {
  const draft = readDraft(database, chatId);
  return isEmpty(draft) ? undefined : draft;
}

function wholeChat(database: Database, row: ChatRow): ExportedChat {
  const messages = database.all<{ body: string }>(
    'SELECT body FROM messages WHERE chat_id = ? ORDER BY position, rowid',
    row.id,
  );
  const calls = database.all<Omit<ExportedCall, 'arguments' | 'result'> & { arguments: string; result: string | null }>(
    `SELECT id, server, tool, arguments, state, started_at AS startedAt, duration_ms AS durationMs, result
     FROM calls WHERE chat_id = ? ORDER BY started_at, id`,
    row.id,
  );
  return {
    ...chatOf(database, row),
    leafId: row.leaf_id,
    draft: draftOf(database, row.id),
    messages: messages.map(({ body }) => database.parse<Message>(body)),
    calls: calls.map((call) => ({
      ...call,
      arguments: database.parse(call.arguments),
      result: call.result === null ? undefined : database.parse(call.result),
    })),
  };
}

/** A chat a line, so that only one is in memory at a time. */
function* asJson(database: Database, rows: ChatRow[], draft: Draft | undefined): Generator<string> {
  const head = JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, draft });
  yield `${head.slice(0, -1)},"chats":[`;
  for (const [index, row] of rows.entries())
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(wholeChat(database, row))}`;
  yield '\n]}\n';
}

function* asMarkdown(database: Database, rows: ChatRow[]): Generator<string> {
  const tree = new MessageTree(database, new SearchIndex(database));
  for (const [index, row] of rows.entries()) {
    const messages = tree.load(row.id, tree.path(row.id, row.leaf_id));
    yield (index > 0 ? '\n---\n\n' : '') + markdownOf(chatOf(database, row), messages);
  }
}

function chosenRows(database: Database, ids: string[]): ChatRow[] {
  return [...new Set(ids)].map((id) => {
    const row = chatRow(database, id);
    if (row?.deleted_at !== null) throw badInput(msg('common.chatNoLongerExists'));
    return row;
  });
}

/** The chats as they are at one moment, whatever is written meanwhile. */
export function writeExport(database: Database, { ids, format, path }: ExportRequest): { exported: number } {
  return database.transaction(() => {
    const rows = ids ? chosenRows(database, ids) : listedRows(database);
    const pieces =
      format === 'json' ? asJson(database, rows, ids ? undefined : draftOf(database)) : asMarkdown(database, rows);
    writeWhole(path, (draft) => {
      const file = openSync(draft, 'w', 0o600);
      try {
        let bytes = 0;
        for (const piece of pieces) {
          bytes += Buffer.byteLength(piece);
          if (format === 'json' && bytes > MAX_FILE_BYTES) {
            const cause = msg('transfer.chatsComeOver', { limit: formatBytes(MAX_FILE_BYTES) });
            throw badInput(msg('transfer.exportFewerTime', { cause }));
          }
          writeFileSync(file, piece);
        }
      } finally {
        closeSync(file);
      }
    });
    return { exported: rows.length };
  }, 'DEFERRED');
}
