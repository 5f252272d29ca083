import { interrupt, type Draft } from '../../../src/shared/chat';
import { msg } from '../../../src/shared/i18n';
import { pause } from '../../system/files';
import { chatRow, insertChat, jsonOrNull } from '../chat-rows';
import type { Database } from '../database';
import { isEmpty, readDraft, writeDraft } from '../draft-store';
import { MessageTree } from '../message-tree';
import { SearchIndex } from '../search-index';
import type { ExportedCall, ExportedChat } from './format';
import { readExport, refusal } from './read-export';

/** Another writer waits for at most one stint. The rest outlasts its longest sleep between tries by then. */
const STINT_MS = 25;
const REST_MS = 25;

/** Chats that were added or gained something, and chats that were all there already. */
export interface ImportCounts {
  imported: number;
  skipped: number;
}

/** Only ever adds. It may be cut short between any two steps, and importing again then completes it. */
class Importer {
  readonly counts: ImportCounts = { imported: 0, skipped: 0 };
  private readonly index: SearchIndex;
  readonly tree: MessageTree;

  constructor(private readonly database: Database) {
    this.index = new SearchIndex(database);
    this.tree = new MessageTree(database, this.index);
  }

  *steps(chats: ExportedChat[]): Generator<void> {
    for (const chat of chats) {
      const changed = yield* this.merge(chat);
      this.counts[changed ? 'imported' : 'skipped']++;
      yield;
    }
  }

  private *merge(chat: ExportedChat): Generator<void, boolean> {
    const { database, tree } = this;
    const before = chatRow(database, chat.id);
    if (!before) insertChat(database, chat);
    else if (before.deleted_at !== null) database.run('UPDATE chats SET deleted_at = NULL WHERE id = ?', chat.id);
    let changed = before?.deleted_at !== null || (before.leaf_id === null && chat.leafId !== null);
    for (const call of chat.calls) {
      changed = this.addCall(chat.id, call) || changed;
      yield;
    }
    let grew = false;
    for (const message of chat.messages) {
      if (tree.chatOf(message.id)) continue;
      const ended = interrupt(message);
      tree.add(chat.id, message.state === 'running' ? ended : { ...ended, state: message.state });
      grew = true;
      yield;
    }
    if (!changed && !grew) return false;
    this.settle(chat, grew);
    this.offerDraft(chat.id, chat.draft);
    return true;
  }

  /** The file's branch is shown if it goes on from the one on show here. */
  private settle({ id, leafId, updatedAt, model }: ExportedChat, grew: boolean): void {
    const { database, tree } = this;
    const leaf = tree.leafOf(id);
    const goesOn = leaf === null || (grew && tree.path(id, leafId, { firstId: leaf })[0] === leaf);
    if (goesOn && !tree.isRunning(id))
      database.run(
        'UPDATE chats SET leaf_id = ?, model = coalesce(?, model) WHERE id = ?',
        leafId,
        jsonOrNull(model),
        id,
      );
    database.run('UPDATE chats SET updated_at = max(updated_at, ?) WHERE id = ?', updatedAt, id);
    const row = chatRow(database, id);
    if (row) this.index.setTitle(id, row.title, row.updated_at);
  }

  private addCall(chatId: string, call: ExportedCall): boolean {
    if (this.database.get('SELECT 1 FROM calls WHERE id = ?', call.id)) return false;
    this.database.run(
      `INSERT INTO calls (id, chat_id, server, tool, state, started_at, duration_ms, arguments, result)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[call.id, chatId, call.server, call.tool, call.state === 'running' ? 'interrupted' : call.state],
      ...[call.startedAt, call.durationMs, JSON.stringify(call.arguments), jsonOrNull(call.result)],
    );
    return true;
  }

  offerDraft(chatId: string | undefined, draft: Draft | undefined): void {
    if (draft && isEmpty(readDraft(this.database, chatId))) writeDraft(this.database, chatId, draft);
  }
}

export function importFile(database: Database, path: string): ImportCounts {
  const { chats, draft } = readExport(path);
  const importer = new Importer(database);
  for (const chat of chats) {
    const taken = chat.messages.find(({ id }) => (importer.tree.chatOf(id) ?? chat.id) !== chat.id);
    if (taken) throw refusal(path, msg('transfer.messageBelongsAnotherChat', { id: taken.id }));
  }
  // The index is written fastest in the order of time.
  const steps = importer.steps(chats.toSorted((a, b) => a.updatedAt - b.updatedAt));
  const stint = (): boolean => {
    const end = performance.now() + STINT_MS;
    while (!steps.next().done) if (performance.now() > end) return true;
    return false;
  };
  while (database.transaction(stint)) pause(REST_MS);
  importer.offerDraft(undefined, draft);
  return importer.counts;
}
