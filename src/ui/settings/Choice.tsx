import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import type { Settings } from '../../shared/settings';
import { SelectField } from '../common/Select';
import { updateSettings, useApp } from '../state/app';

type ChoiceKey = 'language' | 'theme' | 'toolMode' | 'thinking' | 'contextLength' | 'keepAlive' | 'memory' | 'hotkey';

interface Props<Key extends ChoiceKey> {
  name: Key;
  label: string;
  hint?: string;
  options: [Settings[Key], string][];
}

/** A setting that is picked from a list. */
export function Choice<Key extends ChoiceKey>({ name, label, hint, options }: Props<Key>): ReactNode {
  const value = useApp((state) => state.settings[name]);
  return (
    <SelectField
      label={label}
      hint={hint}
      value={value}
      options={options}
      onChange={(chosen) => void updateSettings({ [name]: chosen })}
    />
  );
}

export function contextSizes(): [number, string][] {
  return [2048, 4096, 8192, 16_384, 32_768, 65_536, 131_072].map((tokens) => [
    tokens,
    t('settings.tokens', { tokens }),
  ]);
}

export function thinkingLevels(): [Settings['thinking'], string][] {
  return [
    ['on', t('settings.on')],
    ['off', t('common.off')],
    ['low', t('settings.low')],
    ['medium', t('settings.medium')],
    ['high', t('settings.high')],
  ];
}
