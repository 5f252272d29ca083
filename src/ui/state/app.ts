/** What every screen shares: settings, Ollama, the servers, and which panels are open. */
import { create } from 'zustand';
import type { BundleOffer } from '../../shared/bundles';
import { language, setLanguage } from '../../shared/i18n';
import type { OllamaStatus } from '../../shared/models';
import type { ProjectDraft } from '../../shared/projects';
import type { RoutineDraft } from '../../shared/routines';
import type { Elicitation, ServersOverview } from '../../shared/servers';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings';
import type { Shortcut } from '../../shared/shortcuts';
import type { Tool } from '../../shared/tools';
import { api } from '../api';

export type SettingsTab = 'General' | 'Models' | 'Endpoints' | 'MCP Manager' | 'Shortcuts';

export type AssistantTab = 'projects' | 'memory' | 'skills' | 'routines' | 'web';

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
  dialog?: 'settings' | 'search' | 'options' | 'history' | 'assistant';
  assistantTab: AssistantTab;
  /** For the Projects or the Routines tab to open with. */
  editing?: { project?: ProjectDraft; routine?: RoutineDraft };
  settingsTab: SettingsTab;
  /** Made from a call, for the Shortcuts tab to open with. */
  newShortcut?: Shortcut;
  /** The MCP Manager shows it, to be installed or set up. */
  bundle?: BundleOffer;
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
  assistantTab: 'projects',
  consoleOpen: false,
  sidebarOpen: OWN_CHAT === '',
}));

export function openDialog(dialog: AppState['dialog']): void {
  useApp.setState({ dialog, bundle: undefined, editing: undefined });
}

export function openSettings(settingsTab: SettingsTab, newShortcut?: Shortcut): void {
  useApp.setState({ dialog: 'settings', settingsTab, newShortcut });
}

export function openAssistant(assistantTab: AssistantTab, editing?: AppState['editing']): void {
  useApp.setState({ dialog: 'assistant', assistantTab, editing });
}

async function showSettings(settings: Settings): Promise<void> {
  useApp.setState({ settings });
  await setLanguage(settings.language, navigator.language);
  useApp.setState({ language: (document.documentElement.lang = language()) });
}

export async function updateSettings(change: Partial<Settings>): Promise<void> {
  await showSettings(await api('settings.update', change));
}

/** Resolves once there is enough to draw. */
export async function connectSettings(): Promise<void> {
  window.electron.on('settings', (settings) => void showSettings(settings));
  await showSettings(await api('settings.get'));
}
