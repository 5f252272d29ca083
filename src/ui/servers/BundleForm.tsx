import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type FormEvent, type ReactNode } from 'react';
import type { BundleField, BundleOffer } from '../../shared/bundles';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Banner, ProblemBanner } from '../common/Banner';
import { Field } from '../common/Field';
import { Values } from '../common/Result';
import { Toggle } from '../common/Toggle';
import { useJob } from '../common/use-job';
import { programWarning, SecretsNote, trustHint } from './SecretsNote';

interface SettingProps {
  field: BundleField;
  value: string;
  onChange(value: string): void;
}

function Setting({ field, value, onChange }: SettingProps): ReactNode {
  const { type, title, description, required, multiple, sensitive, isKept } = field;
  if (type === 'boolean')
    return (
      <Toggle label={title} hint={description} checked={value === 'true'} onChange={(on) => onChange(String(on))} />
    );
  const choose = async (): Promise<void> => {
    const path = await api('app.choose', { kind: type === 'directory' ? 'folder' : 'file' });
    if (path) onChange(multiple && value.trim() ? `${value.trim()}\n${path}` : path);
  };
  const shared = {
    className: 'grow',
    value,
    'aria-required': required,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const placeholder = isKept ? t('common.unchanged') : multiple ? t('bundles.oneEachLine') : undefined;
  return (
    <Field label={required ? `${title} *` : title} hint={description}>
      {(id) => (
        <div className="row">
          {multiple && !sensitive ? (
            <InputTextarea id={id} {...shared} placeholder={placeholder} rows={2} autoResize />
          ) : (
            <InputText id={id} {...shared} placeholder={placeholder} type={sensitive ? 'password' : 'text'} />
          )}
          {(type === 'directory' || type === 'file') && (
            <Button type="button" label={t('common.choose')} outlined onClick={() => void choose()} />
          )}
        </div>
      )}
    </Field>
  );
}

/** Shows what a bundle is and what it will run, and takes its settings. */
export function BundleForm({ offer, onDone }: { offer: BundleOffer; onDone(): void }): ReactNode {
  const { key, id, title, version, author, description, runs, env, tools, fields, installed } = offer;
  const [values, setValues] = useState(Object.fromEntries(fields.map((field) => [field.key, field.value])));
  const [trusted, setTrusted] = useState(offer.trusted);
  const job = useJob();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    job.run(() => api('bundles.install', { key, values, trusted }).then(onDone));
  };
  const isUpdate = installed !== undefined && installed !== version;
  return (
    <form className="stack" aria-label={title} onSubmit={submit}>
      <section className="card server stack tight">
        <h3>{title}</h3>
        <div className="hint">
          {t('bundles.versionNamesAuthor', {
            version,
            author,
          })}
        </div>
        <p>{description}</p>
        <Values
          values={{
            [t('common.runs')]: runs,
            ...env,
            ...(tools.length > 0 && { [t('common.tools')]: tools.join(', ') }),
          }}
        />
      </section>
      {isUpdate && (
        <Banner tone="info">
          <span>{t('bundles.replacesVersionKeepsSettings', { version: installed })}</span>
        </Banner>
      )}
      {fields.map((field) => (
        <Setting
          key={field.key}
          field={field}
          value={values[field.key] ?? ''}
          onChange={(value) => setValues((all) => ({ ...all, [field.key]: value }))}
        />
      ))}
      <Toggle label={t('common.trust', { name: id })} hint={trustHint()} checked={trusted} onChange={setTrusted} />
      <div className="hint">{programWarning()}</div>
      {fields.some(({ sensitive }) => sensitive) && <SecretsNote />}
      <ProblemBanner problem={job.problem} />
      <div className="row">
        <Button
          type="submit"
          label={isUpdate ? t('bundles.update') : installed ? t('common.saveAndStart') : t('bundles.install')}
          loading={job.running}
        />
        <Button type="button" label={t('common.cancel')} text onClick={onDone} />
      </div>
    </form>
  );
}
