import type { ChatRequest, ModelInfo, ModelRef, ToolMode } from '../shared/models';
import { modelKey, type Settings } from '../shared/settings';

/** Below this, models mostly refuse or garble a free-form tool prompt. */
const CAPABLE_PARAMETERS = 3.5e9;

export function isSmall(info: ModelInfo): boolean {
  return info.parameters !== undefined && info.parameters < CAPABLE_PARAMETERS;
}

export function modeFor(
  model: ModelRef,
  info: ModelInfo,
  settings: Pick<Settings, 'toolMode' | 'modelTests'>,
): ToolMode {
  const has = (capability: string): boolean => info.capabilities.includes(capability);
  const chosen = settings.toolMode === 'auto' ? settings.modelTests[modelKey(model)]?.best : settings.toolMode;
  if (chosen) return chosen === 'native' && !has('tools') ? 'prompt' : chosen;
  // Small models that think, such as Qwen3, do well with their own tool format. A word in a template doesn't show that.
  const isTrained = has('tools') && has('thinking') && (!info.isGuessed || info.family.startsWith('qwen3'));
  if (isSmall(info) && !isTrained) return 'guided';
  return has('tools') ? 'native' : 'prompt';
}

/** Ollama refuses `think` for models that can't. gpt-oss takes only levels, and can't be switched off. */
export function thinkFor(info: ModelInfo, level: Settings['thinking']): ChatRequest['think'] {
  if (!info.capabilities.includes('thinking')) return undefined;
  if (!/^gpt-?oss/.test(info.family))
    return info.hasThinkingLevels && level !== 'on' && level !== 'off' ? level : level !== 'off';
  if (level === 'on') return 'medium';
  return level === 'off' ? 'low' : level;
}
