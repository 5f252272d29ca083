/** What every screen shares: settings, Ollama, the servers, and which panels are open. */
import { create } from 'zustand';
import { messageOf } from '../../shared/errors';
import { language, setLanguage, told } from '../../shared/i18n';
import type { OllamaStatus } from '../../shared/models';
import { describeState, type Elicitation, type ServersOverview } from '../../shared/servers';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings';
import type { Shortcut } from '../../shared/shortcuts';
import type { Tool } from '../../shared/tools';
import { api } from '../api';
import { announce } from './notices';

export type SettingsTab = 'General' | 'Models' | 'Endpoints' | 'MCP Manager' | 'Shortcuts';

export interface AppState {
  settings: Settings;
  language: string;
  /** Absent until it has been looked for. */
  ollama?: OllamaStatus;
  ollamaStarting: boolean;
  ollamaError?: string;
  /** There was no model at launch. The first-run screen stays up until the user leaves it. */
  settingUp: boolean;
  overview: ServersOverview;
  tools: Tool[];
  questions: Elicitation[];
  dialog?: 'settings' | 'search' | 'options';
  settingsTab: SettingsTab;
  /** Made from a call, for the Shortcuts tab to open with. */
  newShortcut?: Shortcut;
  consoleOpen: boolean;
  sidebarOpen: boolean;
}

/** The chat that this window was opened for. It is empty in the main window. */
export const OWN_CHAT = decodeURIComponent(location.hash.slice(1));

export const useApp = create<AppState>(() => ({
  settings: DEFAULT_SETTINGS,
  language: 'en',
  ollamaStarting: false,
  settingUp: false,
  overview: { servers: [], configPath: '', missingFolders: [] },
  tools: [],
  questions: [],
  settingsTab: 'General',
  consoleOpen: false,
  sidebarOpen: OWN_CHAT === '',
}));

export function openDialog(dialog: AppState['dialog']): void {
  useApp.setState({ dialog });
}

export function openSettings(settingsTab: SettingsTab, newShortcut?: Shortcut): void {
  useApp.setState({ dialog: 'settings', settingsTab, newShortcut });
}

async function showSettings(settings: Settings): Promise<void> {
  useApp.setState({ settings });
  await setLanguage(settings.language, navigator.language);
  useApp.setState({ language: (document.documentElement.lang = language()) });
}

export async function updateSettings(change: Partial<Settings>): Promise<void> {
  await showSettings(await api('settings.update', change));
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

/** For when the user hasn't asked, so an Ollama on another machine is left alone. */
export function glanceAtOllama(): void {
  if (/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/.test(useApp.getState().ollama?.host ?? ''))
    void refreshOllama();
}

async function showServers(overview: ServersOverview): Promise<void> {
  const before = new Map(useApp.getState().overview.servers.map(({ id, state }) => [id, state.status]));
  const changed = overview.servers.filter(({ id, state }) => before.has(id) && before.get(id) !== state.status);
  if (changed.length > 0)
    announce(changed.map(({ id, state }) => `${id}: ${told(describeState(state), 'label')}.`).join(' '));
  useApp.setState({ overview });
  useApp.setState({ tools: await api('tools.list') });
}

/** Resolves once Ollama has been looked for, and started if need be. */
export let ollamaSought: Promise<void> = Promise.resolve();

const refreshServers = (): void => void api('servers.overview').then(showServers);

/** Resolves once there is enough to draw. */
export async function connect(): Promise<void> {
  window.electron.on('servers', (overview) => void showServers(overview));
  window.electron.on('questions', (questions) => useApp.setState({ questions }));
  window.electron.on('settings', (settings) => void showSettings(settings));
  await showSettings(await api('settings.get'));
}

/** Starts the servers and looks for Ollama, which would hold up the first frame if it came before it. */
export async function wakeBackEnd(): Promise<void> {
  window.addEventListener('focus', () => (refreshServers(), glanceAtOllama()));
  refreshServers();
  ollamaSought = refreshOllama(true).then(() =>
    useApp.setState(({ ollama, settings }) => ({
      settingUp: settings.endpoints.length === 0 && !(ollama?.state === 'running' && ollama.models.length > 0),
    })),
  );
  useApp.setState({ questions: await api('questions.list') });
}
