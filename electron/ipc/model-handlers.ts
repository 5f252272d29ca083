import { totalmem } from 'node:os';
import { OLLAMA } from '../../src/shared/models';

import { recommend } from '../models/recommend';
import type { Services } from '../services';
import type { Group } from './gate';

export function modelHandlers({ models, program, options }: Services): Group<'ollama' | 'models' | 'endpoints'> {
  return {
    'ollama.status': () => program.status(),
    'ollama.start': async () => void (await program.start()),
    'ollama.install': (_, { update, signal }) => program.install(update, signal),
    'models.recommend': () => recommend(totalmem()),
    'models.stock': async ({ endpoint, source }, { update, signal }) => {
      const { stock } = await import('../models/add-model');
      // A download reports every few kilobytes.
      let last = { at: 0, status: '' };
      const name = await stock(models.ollama(endpoint), options.home, source, {
        signal,
        onProgress(progress) {
          if (progress.status === last.status && Date.now() - last.at < 150) return;
          last = { at: Date.now(), status: progress.status };
          update(progress);
        },
      });
      if (endpoint !== OLLAMA) await models.refreshEndpoint(endpoint, signal);
      return name;
    },
    'models.describe': (model, { signal }) => models.describe(model, signal),
    'models.chat': async (request, { update, signal }) => {
      for await (const chunk of models.chat(request, signal)) update(chunk);
    },
    'models.installed': ({ endpoint }, { signal }) => models.installed(endpoint, signal),
    'models.unload': (model) => models.unload(model),
    'models.remove': (model) => models.remove(model),
    'endpoints.save': (draft, { signal }) => models.saveEndpoint(draft, signal),
    'endpoints.refresh': ({ id }, { signal }) => models.refreshEndpoint(id, signal),
    'endpoints.remove': ({ id }) => models.removeEndpoint(id),
  };
}
