import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { HOTKEYS, MAX_STEPS } from '../../shared/settings';
import { api } from '../api';
import { Field } from '../common/controls';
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
        label={t('Language')}
        options={[
          ['system', t('Follow the system')],
          ['en', 'English'],
          ['es', 'Español'],
        ]}
      />
      <Choice
        name="theme"
        label={t('Theme')}
        options={[
          ['system', t('Follow the system')],
          ['light', t('Light')],
          ['dark', t('Dark')],
        ]}
      />
      <Choice
        name="toolMode"
        label={t('Tool mode')}
        hint={t("Automatic goes by the model's size and abilities, or by its test if you ran one.")}
        options={[
          ['auto', t('Automatic')],
          ['native', t('Native')],
          ['prompt', t('Prompt')],
          ['guided', t('Guided')],
        ]}
      />
      <Field
        label={t('Rounds of tool calls')}
        hint={t('After this many (1 to {{most}}), the model answers from what it has, and you can let it continue.', {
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
        label={t('Thinking')}
        hint={t('For models that can think. A level means On for those that have no levels.')}
        options={thinkingLevels()}
      />
      <Choice
        name="contextLength"
        label={t('Context size')}
        hint={t("Automatic goes by the model's limit and this computer's memory.")}
        options={[[0, t('Automatic')], ...contextSizes()]}
      />
      <Toggle
        label={t('Head start')}
        hint={t('Load the model and let it read its instructions while you type. Never for a remote model.')}
        checked={headStart}
        onChange={(on) => void updateSettings({ headStart: on })}
      />
      <Choice
        name="hotkey"
        label={t('Quick question')}
        hint={t('This key opens a small window from any program, while Wrenchy runs.')}
        options={HOTKEYS.map((key) => [key, key || t('Off')])}
      />
      <ScanLanguages />
      <PrivateFiles />
      <section className="stack tight">
        <h3>{t('Your data')}</h3>
        <div className="row wrap">
          <Button label={t('Export all as JSON')} outlined onClick={() => void exportChats('json')} />
          <Button label={t('Export all as Markdown')} outlined onClick={() => void exportChats('markdown')} />
          <Button label={t('Import chats')} outlined onClick={() => void importChats()} />
          <Button label={t('Show deleted files')} outlined onClick={() => void api('changes.showDeleted')} />
        </div>
      </section>
    </div>
  );
}
