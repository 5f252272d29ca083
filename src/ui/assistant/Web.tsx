import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { needsKey } from '../../shared/web';
import { api } from '../api';
import { Field } from '../common/controls';
import { Toggle } from '../common/Toggle';
import { SecretsNote } from '../servers/SecretsNote';
import { updateSettings, useApp } from '../state/app';
import { inform } from '../state/notices';
import { Form, PickerField } from './parts';

export function Web(): ReactNode {
  const { web, webSearch } = useApp((state) => state.settings);
  const [{ provider, url, key }, setDraft] = useState({ ...webSearch, key: '' });
  const save = async (): Promise<void> => {
    await api('web.setSearch', { provider, url, key });
    inform(t('The search provider is saved.'));
  };
  return (
    <div className="stack loose">
      <Toggle
        label={t('Let the model use the web')}
        hint={t(
          'A site sees the address that is read and your IP address. The search provider sees what the model searches for, which may hold words from your chat or files. An address that the model wrote itself asks first.',
        )}
        checked={web}
        onChange={(on) => void updateSettings({ web: on })}
      />
      <Form onSubmit={save}>
        <PickerField
          label={t('Search provider')}
          hint={t('Without one, the model can only read pages.')}
          value={provider}
          options={[
            ['none', t('None')],
            ['searxng', 'SearXNG'],
            ['ollama', 'Ollama'],
            ['brave', 'Brave'],
          ]}
          onChange={(chosen) => setDraft({ provider: chosen, url, key: '' })}
        />
        {provider === 'searxng' && (
          <Field label={t('Address')} hint={t('The instance has to allow the JSON format.')}>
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
          <Field label={t('API key')} hint={<SecretsNote />}>
            {(id) => (
              <InputText
                id={id}
                type="password"
                placeholder={provider === webSearch.provider ? t('Unchanged') : undefined}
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
