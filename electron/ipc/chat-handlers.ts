import { totalmem } from 'node:os';
import { nativeTheme } from 'electron';
import { ollamaUrl } from '../models/host';
import { recommend } from '../models/recommend';
import { stock } from '../models/stock';
import type { Services } from '../services';
import type { Handlers } from './gate';

export type Group<Prefix extends string> = Pick<Handlers, Extract<keyof Handlers, `${Prefix}.${string}`>>;

export function chatHandlers({
  settings,
  chats,
  turns,
  ollama,
  program,
  options,
}: Services): Group<'settings' | 'chats' | 'turns' | 'ollama' | 'models'> {
  return {
    'settings.get': () => settings.get(),
    'settings.update': (change) => {
      if (change.ollamaHost) ollamaUrl(change.ollamaHost);
      if (change.theme) nativeTheme.themeSource = change.theme;
      return settings.update(change);
    },
    'chats.list': ({ limit }) => chats.list(limit),
    'chats.messages': ({ id, limit, lastId }) => (chats.recover(), chats.messages(id, limit, lastId)),
    'chats.setServersOff': ({ id, serversOff }) => chats.setServersOff(id, serversOff),
    'chats.remove': ({ id }) => chats.remove(id),
    'turns.begin': (request, { sender }) => turns.begin(request, sender.id),
    'turns.record': ({ id, events }) => turns.record(id, events),

    'ollama.status': () => program.status(),
    'ollama.start': async () => void (await program.start()),
    'ollama.install': (_, { update, signal }) => program.install(update, signal),
    'models.recommend': () => recommend(totalmem()),
    'models.stock': (source, { update, signal }) => {
      // A download reports every few kilobytes.
      let last = { at: 0, status: '' };
      return stock(ollama, options.home, source, {
        signal,
        onProgress(progress) {
          if (progress.status === last.status && Date.now() - last.at < 150) return;
          last = { at: Date.now(), status: progress.status };
          update(progress);
        },
      });
    },
    'models.describe': (model, { signal }) => ollama.describe(model, signal),
    'models.chat': async (request, { update, signal }) => {
      for await (const chunk of ollama.chat(request, signal)) update(chunk);
    },
  };
}
