import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { needsKey } from '../../shared/web';
import { api } from '../api';
import { Field } from '../common/Field';
import { SelectField } from '../common/Select';
import { Toggle } from '../common/Toggle';
import { SecretsNote } from '../servers/SecretsNote';
import { updateSettings, useApp } from '../state/app';
import { inform } from '../state/notices';
import { Form } from './form-parts';

export function Web(): ReactNode {
  const { web, webSearch } = useApp((state) => state.settings);
  const [{ provider, url, key }, setDraft] = useState({ ...webSearch, key: '' });
  const save = async (): Promise<void> => {
    await api('web.setSearch', { provider, url, key });
    inform(t('web.searchProviderSaved'));
  };
  return (
    <div className="stack loose">
      <Toggle
        label={t('web.letModelUseWeb')}
        hint={t('web.siteSeesAddress')}
        checked={web}
        onChange={(on) => void updateSettings({ web: on })}
      />
      <Form onSubmit={save}>
        <SelectField
          label={t('web.searchProvider')}
          hint={t('web.withoutOneModelCan')}
          value={provider}
          options={[
            ['none', t('common.none')],
            ['searxng', 'SearXNG'],
            ['ollama', 'Ollama'],
            ['brave', 'Brave'],
          ]}
          onChange={(chosen) => setDraft({ provider: chosen, url, key: '' })}
        />
        {provider === 'searxng' && (
          <Field label={t('common.address')} hint={t('web.instanceAllowJsonFormat')}>
            {(id) => (
              <InputText
                id={id}
                placeholder="http://localhost:8080"
                value={url}
                onChange={({ target }) => setDraft({ provider, url: target.value, key })}
              />
            )}
          </Field>
        )}
        {needsKey(provider) && (
          <Field label={t('common.apiKey')} hint={<SecretsNote />}>
            {(id) => (
              <InputText
                id={id}
                type="password"
                placeholder={provider === webSearch.provider ? t('common.unchanged') : undefined}
                value={key}
                onChange={({ target }) => setDraft({ provider, url, key: target.value })}
              />
            )}
          </Field>
        )}
      </Form>
    </div>
  );
}
