import { ollamaUrl } from '../models/host';
import type { Stores } from '../store/stores';
import type { Group, Relay } from './gate';

const MAX_HITS = 50;

export type StoreRoutes = Group<'settings' | 'chats' | 'drafts' | 'turns' | 'projects'>;

/** Answers what needs only the database, and tells each window what the others change. */
export function storeRoutes({ settings, chats, turns, projects }: Stores, relay: Relay): StoreRoutes {
  settings.changed.on((all) => relay('settings', all));
  turns.changed.on(({ chatId, reply, holder }) => relay('turn', { chatId, reply }, holder));
  turns.orders.on((order) => relay('order', order));
  const told = async <T>(id: string, from: number, change: Promise<T>): Promise<T> => {
    const result = await change;
    relay('chats', { id }, from);
    return result;
  };
  return {
    'settings.get': () => settings.get(),
    'settings.update': (change) => {
      if (change.ollamaHost) ollamaUrl(change.ollamaHost);
      return settings.update(change);
    },
    'chats.list': ({ limit, projectId }) => chats.list(limit, projectId),
    'chats.setSummary': ({ id, messageId, text }) => chats.setSummary(id, messageId, text),
    'chats.get': ({ id }) => chats.get(id),
    'chats.messages': ({ id, limit, lastId }) => (chats.recover(), chats.messages(id, limit, lastId)),
    'chats.page': ({ id, messageId, side, limit }) => chats[side](id, messageId, limit),
    'chats.switchTo': ({ id, messageId }, { sender }) => told(id, sender.id, chats.switchTo(id, messageId)),
    'chats.update': ({ id, ...change }, { sender }) => told(id, sender.id, chats.update(id, change)),
    'chats.remove': ({ id }, { sender }) => (turns.orders.emit({ chatId: id }), told(id, sender.id, chats.remove(id))),
    'chats.restore': ({ id }, { sender }) => told(id, sender.id, chats.restore(id)),
    'chats.search': ({ query }) => chats.search(query, MAX_HITS),
    'drafts.get': ({ id }) => chats.drafts.get(id),
    'drafts.set': ({ id, text, attachments }) =>
      attachments ? chats.drafts.set(id, { text, attachments }) : chats.drafts.setText(id, text),
    'turns.begin': async (request, { sender }) => {
      const start = await turns.begin(request, sender.id);
      relay('chats', { id: start.chat.id }, sender.id);
      return start;
    },
    'turns.record': ({ id, events }) => turns.record(id, events),
    'turns.running': () => turns.running(),
    'turns.order': (order) => turns.orders.emit(order),
    'projects.save': (draft) => projects.save(draft),
    'projects.remove': ({ id }) => (projects.remove(id), relay('chats', {})),
  };
}
