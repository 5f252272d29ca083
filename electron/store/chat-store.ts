import { randomUUID } from 'node:crypto';
import {
  interrupt,
  type Chat,
  type ChatChange,
  type Message,
  type SearchHit,
  type TurnRequest,
  type TurnStart,
} from '../../src/shared/chat';
import { badInput, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { clip } from '../../src/shared/text';
import { chatOf, chatRow, insertChat, jsonOrNull, listedRows, type ChatRow } from './chat-rows';
import type { Database } from './database';
import { DraftStore } from './draft-store';
import { ifPossible } from './faults';
import { MessageTree } from './message-tree';
import { SearchIndex } from './search-index';

const CHOSEN_TITLE_CHARS = 200;
const UNDO_MS = 10 * 60 * 1000;

export class ChatStore {
  readonly drafts: DraftStore;
  private readonly index: SearchIndex;
  private readonly tree: MessageTree;
  /** The chats that this process deleted. */
  private readonly removed = new Set<string>();

  constructor(private readonly database: Database) {
    this.drafts = new DraftStore(database);
    this.index = new SearchIndex(database);
    this.tree = new MessageTree(database, this.index);
  }

  /** Pinned first, then the newest. */
  async list(limit: number, projectId?: string): Promise<Chat[]> {
    return listedRows(this.database, limit, projectId).map((row) => chatOf(this.database, row));
  }

  async get(id: string): Promise<Chat | undefined> {
    const row = chatRow(this.database, id);
    return row?.deleted_at === null ? chatOf(this.database, row) : undefined;
  }

  /** The chat that was last written in. */
  async latest(projectId?: string): Promise<Chat | undefined> {
    const row = this.database.get<ChatRow>(
      'SELECT * FROM chats WHERE deleted_at IS NULL AND (? IS NULL OR project_id = ?) ORDER BY updated_at DESC LIMIT 1',
      ...[projectId ?? null, projectId ?? null],
    );
    return row && chatOf(this.database, row);
  }

  /** The user's message that a reply answers, and its chat. Nothing once the chat is deleted. */
  async requestOf(replyId: string): Promise<{ request: string; chat: { id: string; title: string } } | undefined> {
    const chat = await this.get(this.tree.chatOf(replyId) ?? '');
    if (!chat) return undefined;
    let message = this.tree.read(replyId);
    while (message?.parentId && message.role !== 'user') message = this.tree.read(message.parentId);
    const texts = message?.parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])) ?? [];
    return { request: texts.join('\n'), chat: { id: chat.id, title: chat.title } };
  }

  async search(query: string, limit: number): Promise<SearchHit[]> {
    return this.database.transaction(() => this.index.search(query, limit), 'DEFERRED');
  }

  private existing(id: string): ChatRow {
    const row = chatRow(this.database, id);
    if (row?.deleted_at !== null) throw badInput(msg('common.chatNoLongerExists'));
    return row;
  }

  /** `options` replaces all of the chat's options. */
  async update(id: string, { title, pinned, options, serversOff, model, projectId }: ChatChange): Promise<Chat> {
    if (title?.trim() === '') throw badInput(msg('store.chatNeedsTitle'));
    return this.database.transaction(() => {
      const row = this.existing(id);
      const chosen = title && clip(title.trim().replace(/\s+/g, ' '), CHOSEN_TITLE_CHARS);
      if (chosen) this.index.setTitle(id, chosen, row.updated_at);
      this.database.run(
        'UPDATE chats SET title = ?, pinned = ?, options = ?, servers_off = ?, model = ?, project_id = ? WHERE id = ?',
        chosen ?? row.title,
        Number(pinned ?? row.pinned),
        jsonOrNull(options) ?? row.options,
        jsonOrNull(serversOff) ?? row.servers_off,
        jsonOrNull(model) ?? row.model,
        projectId === undefined ? row.project_id : projectId,
        id,
      );
      return chatOf(this.database, this.existing(id));
    });
  }

  /** The user's correction of the summary that a reply holds. */
  async setSummary(chatId: string, messageId: string, text: string): Promise<void> {
    this.database.transaction(() => {
      this.refuseIfBusy(chatId);
      const message = this.tree.chatOf(messageId) === chatId ? this.tree.read(messageId) : undefined;
      if (!message?.summary) throw badInput(msg('store.summaryNoLongerExists'));
      this.tree.replace({ ...message, summary: { ...message.summary, text } });
    });
  }

  /** Hides the chat. `restore` brings it back until `purge` has taken it. */
  async remove(id: string): Promise<void> {
    this.database.run('UPDATE chats SET deleted_at = ? WHERE id = ? AND deleted_at IS NULL', Date.now(), id);
    this.removed.add(id);
  }

  async restore(id: string): Promise<Chat> {
    this.database.run('UPDATE chats SET deleted_at = NULL WHERE id = ?', id);
    this.removed.delete(id);
    return chatOf(this.database, this.existing(id));
  }

  /** Erases chats deleted over ten minutes ago and, on closing, those that this process deleted. Never rejects. */
  async purge({ closing = false } = {}): Promise<void> {
    ifPossible(() => {
      const sql = 'SELECT id, deleted_at AS at FROM chats WHERE deleted_at IS NOT NULL';
      for (const { id, at } of this.database.all<{ id: string; at: number }>(sql)) {
        if (Date.now() - at > UNDO_MS || (closing && this.removed.has(id)))
          this.database.run('DELETE FROM chats WHERE id = ? AND deleted_at = ?', id, at);
      }
    });
  }

  /** A page of the active branch, oldest first: the newest messages, or those that end at `lastId`. */
  async messages(chatId: string, limit: number, lastId?: string): Promise<Message[]> {
    return this.page(chatId, () => this.tree.path(chatId, lastId ?? this.tree.leafOf(chatId), { limit }));
  }

  /** A page of the active branch with the message in its middle, or as near to that as the branch's ends allow. */
  async around(chatId: string, messageId: string, limit: number): Promise<Message[]> {
    return this.page(chatId, () => {
      const above = this.tree.path(chatId, messageId, { limit });
      const below = this.below(chatId, messageId).slice(0, Math.max(Math.floor((limit - 1) / 2), limit - above.length));
      return [...above, ...below].slice(-limit);
    });
  }

  /** The page of the active branch that follows the message. */
  async after(chatId: string, messageId: string, limit: number): Promise<Message[]> {
    return this.page(chatId, () => this.below(chatId, messageId).slice(0, limit));
  }

  private below(chatId: string, messageId: string): string[] {
    const [found, ...below] = this.tree.activeFrom(chatId, messageId);
    if (!found) throw badInput(msg('store.messageNotBranch'));
    return below;
  }

  private page(chatId: string, ids: () => string[]): Message[] {
    return this.database.transaction(() => this.tree.load(chatId, ids()), 'DEFERRED');
  }

  /** Makes the message part of the active branch, which then ends at its newest descendant. */
  async switchTo(chatId: string, messageId: string): Promise<void> {
    this.recover();
    this.database.transaction(() => {
      this.existing(chatId);
      if (this.tree.chatOf(messageId) !== chatId) throw badInput(msg('store.messageNoLongerExists'));
      if (this.tree.activeFrom(chatId, messageId).length > 0) return;
      this.refuseIfBusy(chatId);
      this.database.run('UPDATE chats SET leaf_id = ? WHERE id = ?', this.tree.tipOf(chatId, messageId), chatId);
    });
  }

  private refuseIfBusy(chatId: string): void {
    if (this.tree.isRunning(chatId)) throw new WrenchyError('chat-busy', msg('store.chatStillAnswering'));
  }

  /** Stores the user's message, if there is one, and an empty reply that this process owns. One turn runs per chat. */
  async begin({ chatId, parentId, parts, model, serversOff, options, projectId }: TurnRequest): Promise<TurnStart> {
    const { database, tree } = this;
    const title = chatId ? '' : (await import('./title')).titleOf(parts);
    if ((parentId === null || !chatId) && parts.length === 0) throw badInput(msg('store.replyNeedsMessageAnswer'));
    return database.transaction(() => {
      this.interruptOrphans();
      const id = chatId ?? randomUUID();
      const createdAt = Date.now();
      if (!chatId) insertChat(database, { id, title, updatedAt: createdAt, serversOff, options, projectId });
      const row = this.existing(id);
      this.refuseIfBusy(id);
      if (parentId && tree.chatOf(parentId) !== id) throw badInput(msg('store.messageNoLongerExists'));
      const after = parentId === undefined ? row.leaf_id : parentId;
      const question: Message | undefined =
        parts.length > 0
          ? { id: randomUUID(), parentId: after, role: 'user', createdAt, parts, state: 'sent' }
          : undefined;
      const reply: Message = {
        id: randomUUID(),
        parentId: question?.id ?? after,
        role: 'assistant',
        createdAt,
        parts: [],
        state: 'running',
        ...(model && { model }),
      };
      this.index.setTitle(id, row.title, createdAt);
      if (question) tree.add(id, question);
      tree.add(id, reply);
      const sql = 'UPDATE chats SET leaf_id = ?, updated_at = ?, model = ? WHERE id = ?';
      database.run(sql, reply.id, createdAt, jsonOrNull(model) ?? row.model, id);
      return {
        chat: chatOf(database, this.existing(id)),
        question: question && tree.withBranches(id, question),
        reply: tree.withBranches(id, reply),
      };
    });
  }

  /** A reply becomes searchable when it has ended. */
  save(message: Message): void {
    this.database.transaction(() => this.tree.replace(message));
  }

  /** Marks the turns of dead processes as interrupted, if the disk allows. Nothing is run again. */
  recover(): void {
    if (this.orphans().length > 0) ifPossible(() => this.database.transaction(() => this.interruptOrphans()));
  }

  private orphans(): { id: string }[] {
    return this.database
      .all<{ id: string; owner: number }>('SELECT id, owner FROM messages WHERE owner IS NOT NULL')
      .filter(({ owner }) => !this.database.owners.isAlive(owner));
  }

  private interruptOrphans(): void {
    for (const message of this.orphans().flatMap(({ id }) => this.tree.read(id) ?? []))
      this.tree.replace(interrupt(message));
  }
}
