import { WrenchyError } from '../../src/shared/errors';
import { OLLAMA, type ModelRef } from '../../src/shared/models';
import type { Services } from '../services';

/** The model that `ask` and `serve` use: the named one, else the one chosen in the app, else the first. */
export async function modelFor({ settings, ollama }: Services, name: string | undefined): Promise<ModelRef> {
  if (name) return { endpoint: OLLAMA, name };
  const models = await ollama.list();
  const model =
    models.find((candidate) => candidate.name === settings.get().model?.name) ??
    models.find(({ remote }) => !remote) ??
    models[0];
  if (!model) throw new WrenchyError('model-missing', 'Ollama has no model yet. Run: wrenchy setup');
  return { endpoint: model.endpoint, name: model.name };
}
