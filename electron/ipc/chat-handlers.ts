import type { Services } from '../services';
import type { Group, Relay } from './gate';

const MAX_HITS = 50;

export function chatHandlers({ chats, turns }: Services, relay: Relay): Group<'chats' | 'drafts' | 'turns'> {
  const told = async <T>(id: string, from: number, change: Promise<T>): Promise<T> => {
    const result = await change;
    relay('chats', { id }, from);
    return result;
  };
  return {
    'chats.list': ({ limit }) => chats.list(limit),
    'chats.get': ({ id }) => chats.get(id),
    'chats.messages': ({ id, limit, lastId }) => (chats.recover(), chats.messages(id, limit, lastId)),
    'chats.page': ({ id, messageId, side, limit }) => chats[side](id, messageId, limit),
    'chats.switchTo': ({ id, messageId }, { sender }) => told(id, sender.id, chats.switchTo(id, messageId)),
    'chats.update': ({ id, ...change }, { sender }) => told(id, sender.id, chats.update(id, change)),
    'chats.remove': ({ id }, { sender }) => (relay('order', { chatId: id }), told(id, sender.id, chats.remove(id))),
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
    'turns.order': (order) => relay('order', order),
  };
}
