/** Which models there are, and which one the open chat uses. */
import { useShallow } from 'zustand/react/shallow';
import { t } from '../../shared/i18n';
import {
  OLLAMA,
  type ModelChoice,
  type ModelInfo,
  type ModelRef,
  type ModelSummary,
  type ToolMode,
} from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { api } from '../api';
import { useLoaded } from './use-loaded';
import { updateSettings, useApp, type AppState } from './app';
import { changeChat, useChats, type OpenChat } from './chats';

export const shortName = (name: string): string => name.replace(/:latest$/, '');
export const modeName = (mode: ToolMode): string =>
  ({ native: t('models.native'), prompt: t('models.prompt'), guided: t('models.guided') })[mode];

export const refOf = ({ endpoint, name }: ModelRef): ModelRef => ({ endpoint, name });

function modelsOf({ ollama, settings }: AppState): ModelSummary[] {
  return [...(ollama?.state === 'running' ? ollama.models : []), ...settings.endpoints.flatMap(({ models }) => models)];
}

export function useModels(): ModelSummary[] {
  return useApp(useShallow(modelsOf));
}

function listed(state: AppState, model: ModelRef): ModelSummary | undefined {
  return modelsOf(state).find((other) => modelKey(other) === modelKey(model));
}

/**
 * The chat's own model, else the one last chosen, else the first on this machine. A chat whose model is gone or can't
 * be reached never falls back on a remote one.
 */
function modelOf(state: AppState, own: ModelRef | undefined): ModelRef | undefined {
  const mayExist = own?.endpoint === OLLAMA && state.ollama?.state !== 'running';
  if (own && (mayExist || listed(state, own))) return listed(state, own) ?? own;
  const { model } = state.settings;
  if (!model) return modelsOf(state).find(({ remote }) => !remote);
  const chosen = listed(state, model);
  return own && chosen?.remote !== false ? own : (chosen ?? model);
}

export function currentModel(): ModelRef | undefined {
  return modelOf(useApp.getState(), useChats.getState().open.model);
}

export function useModel(): ModelRef | undefined {
  const own = useChats((state) => state.open.model);
  return useApp((state) => modelOf(state, own));
}

export function useIsRemote(model: ModelRef | undefined): boolean {
  return useApp((state) => (model && listed(state, model)?.remote) ?? false);
}

export async function chooseModel(model: ModelRef): Promise<void> {
  await Promise.all([
    changeChat(useChats.getState().open.id, { model: refOf(model) }),
    updateSettings({ model: refOf(model) }),
  ]);
}

export function choiceOf(model: ModelRef, options: OpenChat['options']): ModelChoice {
  return { ...refOf(model), contextLength: options?.contextLength };
}

export function useModelInfo(): ModelInfo | undefined {
  const model = useModel();
  const options = useChats((state) => state.open.options);
  const choice = model && choiceOf(model, options);
  const key = useApp(({ ollama, settings }) =>
    JSON.stringify([choice, ollama?.state, ollama?.host, settings.contextLength]),
  );
  return useLoaded(async () => (choice && useApp.getState().ollama ? api('models.describe', choice) : undefined), key)
    .value;
}
