import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { useRef, useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import type { ChatOptions, Preset } from '../../shared/settings';
import { ProblemBanner } from '../common/Banner';
import { ConfirmButton } from '../common/buttons';
import { Field } from '../common/Field';
import { isComposing } from '../common/keyboard';
import { Select } from '../common/Select';
import { useJob } from '../common/use-job';
import { Modal } from '../common/Modal';
import { contextSizes, thinkingLevels } from '../settings/Choice';
import { openDialog, useApp } from '../state/app';
import { changeChat, useChats } from '../state/chats';
import { shortName } from '../state/models';
import { applyPreset, removePreset, savePreset } from '../state/presets';

function Presets({ onSave }: { onSave(name: string): boolean }): ReactNode {
  const presets = useApp((state) => state.settings.presets);
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const save = (): void => void (name && onSave(name) && setTyped(''));
  const use = (preset: Preset): void => void applyPreset(preset).then(() => openDialog(undefined));
  return (
    <section className="stack tight">
      <div>
        <h3>{t('options.presets')}</h3>
        <div className="hint">{t('options.presetKeepsOptions')}</div>
      </div>
      <ul className="items card" hidden={presets.length === 0}>
        {presets.map((preset) => (
          <li key={preset.name} className="row">
            <strong className="ellipsis">{preset.name}</strong>
            <span className="hint ellipsis grow">{preset.model && shortName(preset.model.name)}</span>
            <Button
              type="button"
              label={t('options.use')}
              aria-label={t('common.use', { name: preset.name })}
              outlined
              onClick={() => use(preset)}
            />
            <ConfirmButton
              label={t('common.deleteName', { name: preset.name })}
              question={t('common.delete')}
              onConfirm={() => void removePreset(preset.name)}
            />
          </li>
        ))}
      </ul>
      <div className="row">
        <InputText
          className="grow"
          aria-label={t('options.namePreset')}
          placeholder={t('options.namePreset')}
          maxLength={80}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && !isComposing(event) && (event.preventDefault(), save())}
        />
        <Button
          type="button"
          label={presets.some((preset) => preset.name === name) ? t('options.replacePreset') : t('options.savePreset')}
          outlined
          disabled={!name}
          onClick={save}
        />
      </div>
    </section>
  );
}

export default function OptionsDialog(): ReactNode {
  const [options, setOptions] = useState<ChatOptions>(() => useChats.getState().open.options ?? {});
  /** Number fields keep their own text, and are made anew by Reset. */
  const [resets, setResets] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  const job = useJob();
  const set = (change: ChatOptions): void =>
    setOptions(
      Object.fromEntries(Object.entries({ ...options, ...change }).filter(([, value]) => value !== undefined)),
    );
  const number = (
    key: 'temperature' | 'topK' | 'topP' | 'maxTokens',
    label: string,
    range: { min: number; max?: number; step: number | 'any' },
  ): ReactNode => (
    <Field label={label}>
      {(id) => (
        <InputText
          id={id}
          type="number"
          placeholder={t('options.default')}
          {...range}
          defaultValue={options[key]}
          onChange={({ target }) => set({ [key]: target.value === '' ? undefined : target.valueAsNumber })}
        />
      )}
    </Field>
  );
  const save = (): void =>
    job.run(() => changeChat(useChats.getState().open.id, { options }).then(() => openDialog(undefined)));
  const keepAsPreset = (name: string): boolean => {
    const valid = form.current?.reportValidity() ?? false;
    if (valid) job.run(() => savePreset(name, options));
    return valid;
  };
  return (
    <Modal title={t('common.chatOptions')} className="options">
      <form ref={form} key={resets} onSubmit={(event) => (event.preventDefault(), save())}>
        <div className="settings-panel stack">
          <Field label={t('options.systemPrompt')}>
            {(id) => (
              <InputTextarea
                id={id}
                rows={3}
                autoFocus
                dir="auto"
                placeholder={t('options.howModelShouldBehave')}
                value={options.systemPrompt ?? ''}
                onChange={({ target }) => set({ systemPrompt: target.value || undefined })}
              />
            )}
          </Field>
          <div className="field-grid">
            {number('temperature', t('options.temperature'), { min: 0, max: 2, step: 'any' })}
            {number('topK', 'top_k', { min: 0, step: 1 })}
            {number('topP', 'top_p', { min: 0, max: 1, step: 'any' })}
            {number('maxTokens', t('options.replyLengthTokens'), { min: 1, step: 1 })}
            <Field label={t('common.contextSize')}>
              {(id) => (
                <Select
                  id={id}
                  value={options.contextLength ?? 0}
                  options={[[0, t('options.default')], ...contextSizes()]}
                  onChange={(size) => set({ contextLength: size || undefined })}
                />
              )}
            </Field>
            <Field label={t('common.thinking')}>
              {(id) => (
                <Select
                  id={id}
                  value={options.thinking ?? 'default'}
                  options={[['default', t('options.default')] as const, ...thinkingLevels()]}
                  onChange={(level) => set({ thinking: level === 'default' ? undefined : level })}
                />
              )}
            </Field>
          </div>
          <Presets onSave={keepAsPreset} />
          <ProblemBanner problem={job.problem} />
        </div>
        <div className="row dialog-footer">
          <Button type="submit" label={t('common.save')} />
          <Button
            type="button"
            label={t('common.reset')}
            text
            onClick={() => (setOptions({}), setResets(resets + 1))}
          />
        </div>
      </form>
    </Modal>
  );
}
