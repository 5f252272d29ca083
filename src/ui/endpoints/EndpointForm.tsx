import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { ENDPOINT_PRESETS, type EndpointPreset } from '../../shared/endpoint-presets';
import { t, translate } from '../../shared/i18n';
import type { Endpoint, EndpointDraft } from '../../shared/models';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { Field } from '../common/Field';
import { Select } from '../common/Select';
import { useJob } from '../common/use-job';
import { SecretsNote } from '../servers/SecretsNote';

/** Without an address, a preset's title is a kind of server and no name for one. */
const draftOf = ({ kind, title, url }: EndpointPreset): EndpointDraft => ({
  kind,
  title: url ? translate(title) : '',
  url,
});

export function EndpointForm({ existing, onDone }: { existing?: Endpoint; onDone(): void }): ReactNode {
  const [preset, setPreset] = useState(ENDPOINT_PRESETS[0] as EndpointPreset);
  const [draft, setDraft] = useState<EndpointDraft>(
    existing ? { id: existing.id, kind: existing.kind, title: existing.title, url: existing.url } : draftOf(preset),
  );
  const job = useJob();
  const choose = (id: string): void => {
    const chosen = ENDPOINT_PRESETS.find((other) => other.id === id) ?? preset;
    setPreset(chosen);
    setDraft(draftOf(chosen));
  };
  const save = (change: Partial<EndpointDraft> = {}): void =>
    job.run(({ signal }) => api('endpoints.save', { ...draft, ...change }, { signal }).then(onDone));
  const keyHint = existing?.hasKey
    ? t('endpoints.leaveEmptyKeepStored')
    : preset.needsKey
      ? undefined
      : t('common.optional');
  return (
    <form className="stack" onSubmit={(event) => (event.preventDefault(), save())}>
      <h3>{existing ? t('common.editName', { name: existing.title }) : t('endpoints.addEndpoint')}</h3>
      {!existing && (
        <Field label={t('endpoints.kind')}>
          {(id) => (
            <Select
              id={id}
              value={preset.id}
              options={ENDPOINT_PRESETS.map((one) => [one.id, translate(one.title)])}
              onChange={choose}
            />
          )}
        </Field>
      )}
      <Field label={t('common.address')}>
        {(id) => (
          <InputText
            id={id}
            className="mono"
            required
            autoFocus
            placeholder={draft.kind === 'ollama' ? '192.168.1.20:11434' : 'http://192.168.1.20:8000/v1'}
            value={draft.url}
            onChange={({ target }) => setDraft({ ...draft, url: target.value })}
          />
        )}
      </Field>
      <Field label={t('common.name')}>
        {(id) => (
          <InputText
            id={id}
            placeholder={t('common.optional')}
            value={draft.title}
            onChange={({ target }) => setDraft({ ...draft, title: target.value })}
          />
        )}
      </Field>
      <Field label={t('common.apiKey')} hint={<SecretsNote />}>
        {(id) => (
          <InputText
            id={id}
            type="password"
            autoComplete="off"
            required={!existing && preset.needsKey}
            placeholder={keyHint}
            value={draft.key ?? ''}
            onChange={({ target }) => setDraft({ ...draft, key: target.value || undefined })}
          />
        )}
      </Field>
      <ProblemBanner problem={job.problem} />
      <div className="row wrap">
        <Button type="submit" label={t('common.connect')} loading={job.running} />
        {existing?.hasKey && (
          <Button type="button" label={t('endpoints.removeKey')} outlined onClick={() => save({ key: '' })} />
        )}
        <Button type="button" label={t('common.cancel')} text onClick={onDone} />
      </div>
    </form>
  );
}
