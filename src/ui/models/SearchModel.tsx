import { Button } from 'primereact/button';
import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { OLLAMA, SEARCH_MODEL } from '../../shared/models';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import { JobStatus } from '../common/JobStatus';
import { useJob } from '../common/use-job';
import { useLoaded } from '../state/use-loaded';
import { shortName } from '../state/models';

/** Offers an embedding model. Search uses one only from an Ollama on this computer. */
export function SearchModel(): ReactNode {
  const [downloads, setDownloads] = useState(0);
  const job = useJob('get a search model');
  const { value: models } = useLoaded(() => api('models.installed', { endpoint: OLLAMA }), downloads);
  if (!models?.some(({ remote }) => !remote)) return null;
  const present = models.find(({ capabilities, remote }) => !remote && capabilities.includes('embedding'));
  if (present) return <div className="hint">{t('models.findsFilesMeaning', { name: shortName(present.name) })}</div>;

  const label = t('models.downloadSize', { size: formatBytes(SEARCH_MODEL.bytes) });
  const download = (): void =>
    job.run(async (options) => {
      await api('models.stock', { endpoint: OLLAMA, source: { kind: 'library', name: SEARCH_MODEL.name } }, options);
      setDownloads((count) => count + 1);
    });
  return (
    <>
      <div className="row" hidden={job.running}>
        <div className="grow">
          <strong>{t('models.searchOtherLanguages')}</strong> <Tag>{t('models.optional')}</Tag>
          <div className="hint">{t('models.filesLanguagesOther', SEARCH_MODEL)}</div>
        </div>
        <Button label={label} aria-label={`${label}: ${SEARCH_MODEL.name}`} outlined onClick={download} />
      </div>
      <JobStatus job={job} />
    </>
  );
}
