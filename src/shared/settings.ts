import type { Language } from '../../resources/translations/languages';
import type { MEMORY_MODES } from './knowledge';
import type { Endpoint, ModelRef, Sampling, ToolMode } from './models';
import type { Project } from './projects';
import type { WebSearch } from './web';

export const THINKING_LEVELS = ['on', 'off', 'low', 'medium', 'high'] as const;

export const HOTKEYS = ['', 'Alt+Shift+Space', 'Control+Alt+Space', 'Control+Shift+Space'] as const;

export interface ModelTest {
  best: ToolMode;
  scores: { mode: ToolMode; passed: number; total: number; seconds: number }[];
}

/** What a chat sets for itself. What is absent follows the settings, or the model's own default. */
export interface ChatOptions extends Sampling {
  systemPrompt?: string;
  contextLength?: number;
  thinking?: (typeof THINKING_LEVELS)[number];
}

export interface Preset {
  name: string;
  model: ModelRef | null;
  options: ChatOptions;
  serversOff: string[];
}

export interface Settings {
  language: 'system' | Language;
  theme: 'system' | 'light' | 'dark';
  /** Empty: `OLLAMA_HOST`, or Ollama's default. */
  ollamaHost: string;
  model: ModelRef | null;
  toolsOn: boolean;
  folders: string[];
  /** The folders whose hidden and secret files are listed, and read without asking. */
  privateAllowed: string[];
  maxSteps: number;
  toolMode: ToolMode | 'auto';
  thinking: (typeof THINKING_LEVELS)[number];
  /** Zero: chosen from the model's limit and the machine's memory. */
  contextLength: number;
  /** Let the model read the start of the prompt while the user types. */
  headStart: boolean;
  /** By `modelKey`. */
  modelTests: Record<string, ModelTest>;
  consoleDock: 'bottom' | 'right';
  endpoints: Endpoint[];
  /** Minutes that Ollama keeps a model loaded. Zero: Ollama's default. Negative: for ever. */
  keepAlive: number;
  presets: Preset[];
  projects: Project[];
  memory: (typeof MEMORY_MODES)[number];
  web: boolean;
  webSearch: WebSearch;
  /** It opens the small window from any program. Empty: there is none. */
  hotkey: (typeof HOTKEYS)[number];
}

export const DEFAULT_SETTINGS: Settings = {
  language: 'system',
  theme: 'system',
  ollamaHost: '',
  model: null,
  toolsOn: true,
  folders: [],
  privateAllowed: [],
  maxSteps: 10,
  toolMode: 'auto',
  thinking: 'on',
  contextLength: 0,
  headStart: true,
  modelTests: {},
  consoleDock: 'bottom',
  endpoints: [],
  keepAlive: 0,
  presets: [],
  projects: [],
  memory: 'projects',
  web: false,
  webSearch: { provider: 'none', url: '' },
  hotkey: 'Alt+Shift+Space',
};

export const MAX_STEPS = 100;

export function modelKey(model: ModelRef): string {
  return `${model.endpoint}/${model.name.replace(/:latest$/, '')}`;
}
