/** What every screen shares: settings, Ollama, the servers, and which panels are open. */
import { create } from 'zustand';
import { hasCode, messageOf } from '../../shared/errors';
import type { ModelRef, ModelSummary, OllamaStatus } from '../../shared/models';
import type { Elicitation, ServersOverview } from '../../shared/servers';
import { DEFAULT_SETTINGS, modelKey, type Settings } from '../../shared/settings';
import type { Tool } from '../../shared/tools';
import { api } from '../api';

export type SettingsTab = 'General' | 'Models' | 'MCP Manager';

interface AppState {
  settings: Settings;
  /** Absent until it has been looked for. */
  ollama?: OllamaStatus;
  ollamaStarting: boolean;
  ollamaError?: string;
  /** The first-run screen stays up after a model has arrived, for its last step. */
  settingUp: boolean;
  overview: ServersOverview;
  tools: Tool[];
  questions: Elicitation[];
  settingsTab?: SettingsTab;
  consoleOpen: boolean;
  toast?: string;
}

export const useApp = create<AppState>(() => ({
  settings: DEFAULT_SETTINGS,
  ollamaStarting: false,
  settingUp: false,
  overview: { servers: [], configPath: '', missingFolders: [] },
  tools: [],
  questions: [],
  consoleOpen: false,
}));

const NO_MODELS: ModelSummary[] = [];

export function modelsOf({ ollama }: AppState): ModelSummary[] {
  return ollama?.state === 'running' ? ollama.models : NO_MODELS;
}

/** The chosen model, or else the first that runs on this machine. */
export function modelOf(state: AppState): ModelRef | undefined {
  const models = modelsOf(state);
  const { model } = state.settings;
  if (model) return models.find((other) => modelKey(other) === modelKey(model)) ?? model;
  return models.find(({ remote }) => !remote) ?? models[0];
}

/** For failures that have no better place on screen. */
export function report(error: unknown): void {
  if (!hasCode(error, 'cancelled')) useApp.setState({ toast: messageOf(error) });
}

export function openSettings(settingsTab: SettingsTab | undefined): void {
  useApp.setState({ settingsTab });
}

export async function updateSettings(change: Partial<Settings>): Promise<void> {
  useApp.setState({ settings: await api('settings.update', change) });
}

export async function chooseFolder(): Promise<void> {
  const folder = await api('app.choose', { kind: 'folder' });
  if (folder)
    await updateSettings({ folders: [...new Set([...useApp.getState().settings.folders, folder])], toolsOn: true });
}

export function removeFolders(gone: string[]): Promise<void> {
  return updateSettings({ folders: useApp.getState().settings.folders.filter((folder) => !gone.includes(folder)) });
}

/** Looks for Ollama, and with `start` starts it if it is installed but stopped. */
export async function refreshOllama(start = false): Promise<void> {
  try {
    useApp.setState({ ollama: await api('ollama.status') });
    if (!start || useApp.getState().ollama?.state !== 'stopped') return;
    useApp.setState({ ollamaStarting: true, ollamaError: undefined });
    await api('ollama.start');
    useApp.setState({ ollama: await api('ollama.status') });
  } catch (error) {
    useApp.setState(({ ollama }) => ({
      ollamaError: messageOf(error),
      ollama: ollama ?? { state: 'unreachable', host: '' },
    }));
  } finally {
    if (start) useApp.setState({ ollamaStarting: false });
  }
}

async function showServers(overview: ServersOverview): Promise<void> {
  useApp.setState({ overview });
  useApp.setState({ tools: await api('tools.list') });
}

/** Resolves once there is enough to draw. Ollama and the servers report in later. */
export async function connect(): Promise<void> {
  const refreshServers = (): void => void api('servers.overview').then(showServers);
  window.electron.on('servers', (overview) => void showServers(overview));
  window.electron.on('questions', (questions) => useApp.setState({ questions }));
  window.addEventListener('focus', () => (refreshServers(), void refreshOllama()));
  refreshServers();
  void refreshOllama(true).then(() => useApp.setState((state) => ({ settingUp: modelsOf(state).length === 0 })));
  useApp.setState({ settings: await api('settings.get'), questions: await api('questions.list') });
}
