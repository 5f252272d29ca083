import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import type { ReactNode } from 'react';
import { LANGUAGE_CODES, LANGUAGES, type Language } from '../../../resources/translations/languages';
import { t } from '../../shared/i18n';
import { HOTKEYS, MAX_STEPS } from '../../shared/settings';
import { api } from '../api';
import { Field } from '../common/Field';
import { Toggle } from '../common/Toggle';
import { updateSettings, useApp } from '../state/app';

import { exportChats, importChats } from '../state/chat-actions';
import { Choice, contextSizes, thinkingLevels } from './Choice';
import { PrivateFiles } from './PrivateFiles';
import { ScanLanguages } from './ScanLanguages';

export function General(): ReactNode {
  const { maxSteps, headStart } = useApp((state) => state.settings);
  const setSteps = (input: HTMLInputElement): void =>
    void (input.value !== '' && input.validity.valid && updateSettings({ maxSteps: Number(input.value) }));
  return (
    <div className="stack loose">
      <Choice
        name="language"
        label={t('settings.language')}
        options={[
          ['system', t('settings.followSystem')],
          ...LANGUAGE_CODES.map((code): [Language, string] => [code, LANGUAGES[code].name]),
        ]}
      />
      <Choice
        name="theme"
        label={t('settings.theme')}
        options={[
          ['system', t('settings.followSystem')],
          ['light', t('settings.light')],
          ['dark', t('settings.dark')],
        ]}
      />
      <Choice
        name="toolMode"
        label={t('settings.toolMode')}
        hint={t('settings.automaticGoesModelSize')}
        options={[
          ['auto', t('settings.automatic')],
          ['native', t('settings.native')],
          ['prompt', t('settings.prompt')],
          ['guided', t('settings.guided')],
        ]}
      />
      <Field
        label={t('settings.roundsToolCalls')}
        hint={t('settings.afterManyModel', {
          most: MAX_STEPS,
        })}
        inline
      >
        {(id) => (
          <InputText
            id={id}
            type="number"
            min={1}
            max={MAX_STEPS}
            defaultValue={maxSteps}
            onChange={(event) => setSteps(event.target)}
            onBlur={(event) => (event.target.value = String(maxSteps))}
          />
        )}
      </Field>
      <Choice
        name="thinking"
        label={t('common.thinking')}
        hint={t('settings.modelsCanThink')}
        options={thinkingLevels()}
      />
      <Choice
        name="contextLength"
        label={t('common.contextSize')}
        hint={t('settings.automaticGoesModel')}
        options={[[0, t('settings.automatic')], ...contextSizes()]}
      />
      <Toggle
        label={t('settings.headStart')}
        hint={t('settings.loadModelLet')}
        checked={headStart}
        onChange={(on) => void updateSettings({ headStart: on })}
      />
      <Choice
        name="hotkey"
        label={t('settings.quickQuestion')}
        hint={t('settings.keyOpensSmall')}
        options={HOTKEYS.map((key) => [key, key || t('common.off')])}
      />
      <ScanLanguages />
      <PrivateFiles />
      <section className="stack tight">
        <h3>{t('settings.yourData')}</h3>
        <div className="row wrap">
          <Button label={t('settings.exportAllJson')} outlined onClick={() => void exportChats('json')} />
          <Button label={t('settings.exportAllMarkdown')} outlined onClick={() => void exportChats('markdown')} />
          <Button label={t('settings.importChats')} outlined onClick={() => void importChats()} />
          <Button label={t('common.showDeletedFiles')} outlined onClick={() => void api('changes.showDeleted')} />
        </div>
      </section>
    </div>
  );
}
