import { t } from '../../shared/i18n';
import type { ChatOptions, Preset } from '../../shared/settings';
import { updateSettings, useApp } from './app';
import { changeChat, useChats } from './chats';
import { chooseModel, currentModel, refOf } from './models';
import { inform } from './notices';

const presetsBut = (name: string): Preset[] =>
  useApp.getState().settings.presets.filter((preset) => preset.name !== name);

export async function applyPreset({ name, model, options, serversOff }: Preset): Promise<void> {
  await changeChat(useChats.getState().open.id, { options, serversOff });
  if (model) await chooseModel(model);
  inform(t('options.chatNowUses', { name }));
}

/** With the open chat's model and servers. It replaces a preset of the same name. */
export function savePreset(name: string, options: ChatOptions): Promise<void> {
  const model = currentModel();
  const preset = { name, options, model: model ? refOf(model) : null, serversOff: useChats.getState().open.serversOff };
  return updateSettings({ presets: [...presetsBut(name), preset] });
}

export function removePreset(name: string): Promise<void> {
  return updateSettings({ presets: presetsBut(name) });
}
