import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import { OLLAMA, type ModelSource } from '../../shared/models';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import { Field, JobStatus, Tabs } from '../common/controls';
import { useJob, useLoaded } from '../common/hooks';
import { refreshOllama, updateSettings } from '../state/app';

const SOURCES = ['Ollama library', 'Hugging Face', 'From a file'] as const;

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
            <Button type="submit" label="Download" outlined disabled={name.trim() === ''} />
          </div>
        )}
      </Field>
    </form>
  );
}

export function GetModel(): ReactNode {
  const [tab, setTab] = useState<(typeof SOURCES)[number]>(SOURCES[0]);
  const { value: recommended = [] } = useLoaded(() => api('models.recommend'));
  const job = useJob('get a model');
  const get = (source: ModelSource): void =>
    job.run(async (options) => {
      const name = await api('models.stock', source, options).catch((error: unknown) => {
        if (source.kind === 'library' && hasCode(error, 'library-unreachable')) setTab('Hugging Face');
        throw error;
      });
      await updateSettings({ model: { endpoint: OLLAMA, name } });
      await refreshOllama();
    });
  const importFrom = (kind: 'gguf' | 'folder'): void =>
    void api('app.choose', { kind }).then((path) => path && get({ kind: 'local', path }));

  return (
    <div className="stack">
      <JobStatus job={job} />
      <div className="stack" hidden={job.running}>
        <Tabs tabs={SOURCES} active={tab} onChange={setTab} />
        {tab === 'Ollama library' && (
          <>
            {recommended.map(({ name, bytes, why, best }) => (
              <div key={name} className="row">
                <div className="grow">
                  <strong>{name}</strong> {best && <span className="tag accent">Best for this computer</span>}
                  <div className="hint">{why}</div>
                </div>
                <Button
                  label={`Download ${formatBytes(bytes)}`}
                  aria-label={`Download ${name}, ${formatBytes(bytes)}`}
                  outlined={!best}
                  onClick={() => get({ kind: 'library', name })}
                />
              </div>
            ))}
            <NameForm
              label="Another model"
              placeholder="gemma3:4b"
              onSubmit={(name) => get({ kind: 'library', name })}
            />
          </>
        )}
        {tab === 'Hugging Face' && (
          <NameForm
            label="Repository"
            placeholder="Qwen/Qwen3-4B-GGUF"
            hint="A name or a link. GGUF and safetensors both work, and the chat template is set for you."
            onSubmit={(repository) => get({ kind: 'hugging-face', repository })}
          />
        )}
        {tab === 'From a file' && (
          <div className="row wrap">
            <Button label="Import a GGUF file" icon="pi pi-file" outlined onClick={() => importFrom('gguf')} />
            <Button
              label="Import a model folder"
              icon="pi pi-folder-open"
              outlined
              onClick={() => importFrom('folder')}
            />
          </div>
        )}
      </div>
    </div>
  );
}
