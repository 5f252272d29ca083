import { Button } from 'primereact/button';
import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import type { Endpoint } from '../../shared/models';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { ConfirmButton, IconButton } from '../common/buttons';
import { Icon } from '../common/Icon';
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
          <Tag>
            <Icon name="cloud" /> {t('common.notComputer')}
          </Tag>
        )}
        <span className="hint grow" role="status">
          {job.running ? t('common.loading') : t('endpoints.models', { count: models.length })}
        </span>
        <IconButton
          icon="refresh"
          label={t('endpoints.listModelsAgain', { name: title })}
          onClick={() => job.run((options) => api('endpoints.refresh', { id }, { signal: options.signal }))}
        />
        <IconButton icon="pencil" label={t('common.editName', { name: title })} onClick={onEdit} />
        <ConfirmButton
          label={t('common.removeName', { name: title })}
          question={t('common.remove')}
          onConfirm={() => void api('endpoints.remove', { id })}
        />
      </div>
      <div className="hint mono ellipsis">{url}</div>
      <ProblemBanner problem={job.problem} />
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
        <Button label={t('endpoints.addEndpoint')} icon="pi pi-plus" onClick={() => setForm({})} />
      </div>
      {endpoints.length === 0 && (
        <div className="empty-panel">
          <h3>{t('endpoints.noOtherEndpoints')}</h3>
          <p className="hint">{t('endpoints.addOllamaAnother')}</p>
        </div>
      )}
      {endpoints.map((endpoint) => (
        <EndpointCard key={endpoint.id} endpoint={endpoint} onEdit={() => setForm({ existing: endpoint })} />
      ))}
    </div>
  );
}
