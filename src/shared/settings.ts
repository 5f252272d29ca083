import type { ModelRef, ToolMode } from './models';

export const THINKING_LEVELS = ['on', 'off', 'low', 'medium', 'high'] as const;

export interface ModelTest {
  best: ToolMode;
  scores: { mode: ToolMode; passed: number; total: number; seconds: number }[];
}

export interface Settings {
  theme: 'system' | 'light' | 'dark';
  /** Empty: `OLLAMA_HOST`, or Ollama's default. */
  ollamaHost: string;
  model: ModelRef | null;
  toolsOn: boolean;
  folders: string[];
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
}

export const DEFAULT_SETTINGS: Settings = {
  theme: 'system',
  ollamaHost: '',
  model: null,
  toolsOn: true,
  folders: [],
  maxSteps: 10,
  toolMode: 'auto',
  thinking: 'on',
  contextLength: 0,
  headStart: true,
  modelTests: {},
  consoleDock: 'bottom',
};

export const MAX_STEPS = 100;

export function modelKey(model: ModelRef): string {
  return `${model.endpoint}/${model.name.replace(/:latest$/, '')}`;
}
