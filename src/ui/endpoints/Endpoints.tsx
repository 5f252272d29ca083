import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import type { Endpoint } from '../../shared/models';
import { api } from '../api';
import { Banner, ConfirmButton, Icon, IconButton } from '../common/controls';
import { useJob } from '../common/use-job';
import { useApp } from '../state/app';
import { EndpointForm } from './EndpointForm';

function EndpointCard({
  endpoint: { id, title, url, models },
  onEdit,
}: {
  endpoint: Endpoint;
  onEdit(): void;
}): ReactNode {
  const job = useJob();
  return (
    <section className="card server stack tight" aria-label={title}>
      <div className="row">
        <h3 className="ellipsis">{title}</h3>
        {models.some(({ remote }) => remote) && (
          <span className="tag">
            <Icon name="cloud" /> {t('not on this computer')}
          </span>
        )}
        <span className="hint grow" role="status">
          {job.running ? t('Loading…') : t('{{count}} model|{{count}} models', { count: models.length })}
        </span>
        <IconButton
          icon="refresh"
          label={t('List the models of {{name}} again', { name: title })}
          onClick={() => job.run((options) => api('endpoints.refresh', { id }, { signal: options.signal }))}
        />
        <IconButton icon="pencil" label={t('Edit {{name}}', { name: title })} onClick={onEdit} />
        <ConfirmButton
          label={t('Remove {{name}}', { name: title })}
          question={t('Remove?')}
          onConfirm={() => void api('endpoints.remove', { id })}
        />
      </div>
      <div className="hint mono ellipsis">{url}</div>
      {job.problem && <Banner>{job.problem.message}</Banner>}
    </section>
  );
}

export function Endpoints(): ReactNode {
  const endpoints = useApp((state) => state.settings.endpoints);
  const [form, setForm] = useState<{ existing?: Endpoint }>();
  if (form) return <EndpointForm {...form} onDone={() => setForm(undefined)} />;
  return (
    <div className="stack">
      <div className="row">
        <Button label={t('Add an endpoint')} icon="pi pi-plus" onClick={() => setForm({})} />
      </div>
      {endpoints.length === 0 && (
        <div className="empty-panel">
          <h3>{t('No other endpoints')}</h3>
          <p className="hint">
            {t(
              'Add Ollama on another machine, llama.cpp, vLLM, LM Studio, OpenAI, Gemini or Claude. Their models appear in the model picker, beside your own.',
            )}
          </p>
        </div>
      )}
      {endpoints.map((endpoint) => (
        <EndpointCard key={endpoint.id} endpoint={endpoint} onEdit={() => setForm({ existing: endpoint })} />
      ))}
    </div>
  );
}
