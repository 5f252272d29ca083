/** What the Assistant's tabs share. */
import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import type { FormEvent, ReactNode } from 'react';
import { t } from '../../shared/i18n';
import type { ModelRef } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { baseName } from '../../shared/text';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { Field } from '../common/Field';
import { Icon } from '../common/Icon';
import { RemovableChip } from '../common/RemovableChip';
import { SelectField } from '../common/Select';
import { useJob } from '../common/use-job';
import { useApp } from '../state/app';
import { refOf, shortName, useModels } from '../state/models';

/** `none` names the choice of no project, whose value is empty. */
export function useProjectOptions(none: string): [string, string][] {
  return [
    ['', none],
    ...useApp((state) => state.settings.projects).map(({ id, name }): [string, string] => [id, name]),
  ];
}

export function ModelField({
  value,
  onChange,
}: {
  value: ModelRef | null;
  onChange(model: ModelRef | null): void;
}): ReactNode {
  const models = new Map([...(value ? [value] : []), ...useModels()].map((model) => [modelKey(model), refOf(model)]));
  return (
    <SelectField
      label={t('common.model')}
      value={value ? modelKey(value) : ''}
      options={[
        ['', t('assistant.usualOne')],
        ...[...models].map(([key, { name }]): [string, string] => [key, shortName(name)]),
      ]}
      onChange={(key) => onChange(models.get(key) ?? null)}
    />
  );
}

export function FoldersField({ value, onChange }: { value: string[]; onChange(folders: string[]): void }): ReactNode {
  const add = async (): Promise<void> => {
    const folder = await api('app.choose', { kind: 'folder' });
    if (folder) onChange([...new Set([...value, folder])]);
  };
  return (
    <div className="row wrap" role="group" aria-label={t('assistant.folders')}>
      {value.map((folder) => (
        <RemovableChip
          key={folder}
          name={baseName(folder)}
          title={folder}
          icon={<Icon name="folder" />}
          onRemove={() => onChange(value.filter((other) => other !== folder))}
        />
      ))}
      <Button type="button" label={t('common.addFolder')} outlined onClick={() => void add()} />
    </div>
  );
}

interface FormProps {
  action?: string;
  onSubmit(): Promise<unknown>;
  onCancel?(): void;
  children: ReactNode;
}

/** It shows why its work failed, and keeps what was typed. */
export function Form({ action = t('common.save'), onSubmit, onCancel, children }: FormProps): ReactNode {
  const job = useJob();
  const submit = (event: FormEvent): void => (event.preventDefault(), job.run(onSubmit));
  return (
    <form className="stack" onSubmit={submit}>
      {children}
      <ProblemBanner problem={job.problem} />
      <div className="row">
        <Button type="submit" label={action} disabled={job.running} />
        {onCancel && <Button type="button" label={t('common.cancel')} text onClick={onCancel} />}
      </div>
    </form>
  );
}

export function Entry({ title, hint, children }: { title: ReactNode; hint?: string; children: ReactNode }): ReactNode {
  return (
    <li className="card row">
      <div className="grow">
        <div dir="auto">{title}</div>
        {hint && <div className="hint">{hint}</div>}
      </div>
      {children}
    </li>
  );
}

/** A tab's purpose, beside the button that adds to it. */
export function Intro({ text, action, onClick }: { text: string; action: string; onClick(): void }): ReactNode {
  return (
    <div className="row">
      <p className="hint grow">{text}</p>
      <Button label={action} onClick={onClick} />
    </div>
  );
}

export function NameField({ value, onChange }: { value: string; onChange(name: string): void }): ReactNode {
  return (
    <Field label={t('common.name')}>
      {(id) => (
        <InputText id={id} autoFocus maxLength={100} value={value} onChange={({ target }) => onChange(target.value)} />
      )}
    </Field>
  );
}
