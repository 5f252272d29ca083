import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import { t, translated } from '../../shared/i18n';
import { OLLAMA, type JobProgress, type ModelSource } from '../../shared/models';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import { Field } from '../common/Field';
import { JobStatus } from '../common/JobStatus';
import { Tabs } from '../common/Tabs';
import { useLoaded } from '../state/use-loaded';
import { useJob } from '../common/use-job';
import { report } from '../state/notices';
import { refreshOllama } from '../state/ollama';
import { chooseModel } from '../state/models';

function NameForm({
  label,
  placeholder,
  hint,
  onSubmit,
}: {
  label: string;
  placeholder: string;
  hint?: string;
  onSubmit(name: string): void;
}): ReactNode {
  const [name, setName] = useState('');
  return (
    <form onSubmit={(event) => (event.preventDefault(), onSubmit(name.trim()))}>
      <Field label={label} hint={hint}>
        {(id) => (
          <div className="row">
            <InputText
              id={id}
              className="grow"
              placeholder={placeholder}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <Button type="submit" label={t('models.download')} outlined disabled={name.trim() === ''} />
          </div>
        )}
      </Field>
    </form>
  );
}

export function GetModel({ endpoint }: { endpoint: string }): ReactNode {
  const [tab, setTab] = useState<ModelSource['kind']>('library');
  const tabs = { library: t('models.ollamaLibrary'), 'hugging-face': 'Hugging Face', local: t('models.fromFile') };
  // They are picked for this computer's memory.
  const { value: recommended = [] } = useLoaded(
    async () => (endpoint === OLLAMA ? api('models.recommend') : []),
    endpoint,
  );
  const job = useJob(`get a model for ${endpoint}`);
  const get = (source: ModelSource): void =>
    job.run(async ({ signal, onUpdate }) => {
      const show = (progress: JobProgress): void =>
        progress.remark ? report(translated(progress, 'remark')) : onUpdate(progress);
      const name = await api('models.stock', { endpoint, source }, { signal, onUpdate: show }).catch(
        (error: unknown) => {
          if (source.kind === 'library' && hasCode(error, 'library-unreachable')) setTab('hugging-face');
          throw error;
        },
      );
      await chooseModel({ endpoint, name });
      if (endpoint === OLLAMA) await refreshOllama();
    });
  const importFrom = (kind: 'gguf' | 'folder'): void =>
    void api('app.choose', { kind }).then((path) => path && get({ kind: 'local', path }));

  return (
    <div className="stack">
      <JobStatus job={job} />
      <div hidden={job.running}>
        <Tabs tabs={tabs} active={tab} onChange={setTab}>
          {tab === 'library' && (
            <>
              {recommended.map(({ name, bytes, best, ...reason }) => (
                <div key={name} className="row">
                  <div className="grow">
                    <strong>{name}</strong> {best && <Tag className="accent">{t('models.bestComputer')}</Tag>}
                    <div className="hint">{translated(reason, 'why')}</div>
                  </div>
                  <Button
                    label={t('models.downloadSize', { size: formatBytes(bytes) })}
                    aria-label={`${t('models.downloadSize', { size: formatBytes(bytes) })}: ${name}`}
                    outlined={!best}
                    onClick={() => get({ kind: 'library', name })}
                  />
                </div>
              ))}
              <NameForm
                label={t('models.anotherModel')}
                placeholder="gemma3:4b"
                onSubmit={(name) => get({ kind: 'library', name })}
              />
            </>
          )}
          {tab === 'hugging-face' && (
            <NameForm
              label={t('models.repository')}
              placeholder="Qwen/Qwen3-4B-GGUF"
              hint={t('models.nameLink')}
              onSubmit={(repository) => get({ kind: 'hugging-face', repository })}
            />
          )}
          {tab === 'local' && (
            <div className="row wrap">
              <Button
                label={t('models.importGgufFile')}
                icon="pi pi-file"
                outlined
                onClick={() => importFrom('gguf')}
              />
              <Button
                label={t('models.importModelFolder')}
                icon="pi pi-folder-open"
                outlined
                onClick={() => importFrom('folder')}
              />
            </div>
          )}
        </Tabs>
      </div>
    </div>
  );
}
