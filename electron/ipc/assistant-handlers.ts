/** Memory, skills, routines and the web. */
import { Notification } from 'electron';
import { badInput } from '../../src/shared/errors';
import { msg, t } from '../../src/shared/i18n';
import { isAddress, needsKey, WEB_SERVER } from '../../src/shared/web';
import { searchKeyOf } from '../mcp/bundled';
import type { News, Scheduler } from '../routines/scheduler';
import type { Services } from '../services';
import type { Group, Relay } from './gate';

function wordsFor(news: News): string {
  const { name } = news;
  if (news.kind === 'failed') return t('routines.failed', { name, cause: news.cause });
  return news.kind === 'done' ? t('routines.isDone', { name }) : t('common.needsYourApproval', { title: name });
}

export function assistantHandlers(
  { memories, recall, skills, routines, secrets, settings, toolsets }: Services,
  scheduler: Scheduler,
  relay: Relay,
  openWindow: (chatId: string) => void,
): Group<'memory' | 'skills' | 'routines' | 'web'> {
  /** One that nothing refers to no longer reports a click. */
  const shown = new Map<string, Notification>();
  scheduler.news.on((news) => {
    const [{ chatId, name }, text] = [news, wordsFor(news)];
    relay('chats', { id: chatId });
    if (chatId) relay('routine', { chatId, text });
    else relay('trouble', text);
    if (!Notification.isSupported()) return;
    const notification = new Notification({ title: 'Wrenchy', body: text }).on('click', () => openWindow(chatId ?? ''));
    shown.get(name)?.close();
    shown.set(name, notification);
    notification.show();
  });
  return {
    'memory.list': () => memories.list(),
    'memory.save': (draft) => memories.save(draft),
    'memory.remove': ({ id }) => memories.remove(id),
    'memory.recall': ({ query, projectId }, { signal }) => recall.memories(query, projectId, signal),
    'memory.searchChats': ({ query, projectId, except }, { signal }) => recall.chats(query, projectId, except, signal),
    'skills.list': () => skills.list(),
    'skills.add': ({ path }) => skills.add(path),
    'skills.remove': ({ name }) => skills.remove(name),
    'skills.read': ({ name, file }) => skills.read(name, file),
    'routines.list': () => routines.list(),
    'routines.save': (draft) => scheduler.save(draft),
    'routines.remove': ({ id }) => routines.remove(id),
    'routines.run': async ({ id, values }) => {
      const routine = routines.list().find((one) => one.id === id);
      if (!routine) throw badInput(msg('routines.gone'));
      const { chatId } = await scheduler.run(routine, values);
      relay('chats', { id: chatId });
      return chatId;
    },
    'web.setSearch': async ({ provider, url, key }) => {
      if (provider === 'searxng' && !(isAddress(url) && URL.canParse(url)))
        throw badInput(msg('web.giveInstanceAddress'));
      if (key) await secrets.set(searchKeyOf(provider), key);
      if (needsKey(provider) && !(await secrets.get(searchKeyOf(provider))))
        throw badInput(msg('web.providerNeedsKey'));
      settings.update({ webSearch: { provider, url } });
      for (const server of key ? toolsets.hubs.flatMap((hub) => hub.all()) : [])
        if (server.bundled && server.connection?.info.name === WEB_SERVER) server.start();
    },
  };
}
