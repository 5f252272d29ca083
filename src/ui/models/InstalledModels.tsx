import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { language, t, told } from '../../shared/i18n';
import { OLLAMA, type InstalledModel } from '../../shared/models';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import { Banner, ConfirmButton, IconButton } from '../common/controls';
import { useLoaded } from '../common/use-loaded';
import { useJob } from '../common/use-job';
import { refreshOllama } from '../state/ollama';
import { refOf, shortName, useModels } from '../state/models';
import { announce } from '../state/notices';

const DAY_MS = 86_400_000;

function describeLoaded({ bytes, gpuShare, contextLength, until }: NonNullable<InstalledModel['loaded']>): string {
  const facts = [
    t('{{size}} in memory', { size: formatBytes(bytes) }),
    gpuShare > 0 ? t('{{percent}}% on the GPU', { percent: Math.round(gpuShare * 100) }) : t('on the CPU'),
    contextLength && t('context of {{tokens}}', { tokens: contextLength }),
    until &&
      until - Date.now() < DAY_MS &&
      t('until {{time}}', { time: new Date(until).toLocaleTimeString(language(), { timeStyle: 'short' }) }),
  ];
  return facts.filter(Boolean).join(' · ');
}

/** The models of one Ollama. */
export function InstalledModels({ endpoint }: { endpoint: string }): ReactNode {
  const [looks, setLooks] = useState(0);
  const known = useModels().length;
  const { value: models, problem } = useLoaded(
    () => api('models.installed', { endpoint }),
    `${endpoint} ${looks} ${known}`,
  );
  const job = useJob();
  const act = (route: 'models.unload' | 'models.remove', model: InstalledModel, done: string): void =>
    job.run(async () => {
      await api(route, refOf(model));
      if (endpoint === OLLAMA) await refreshOllama();
      setLooks((count) => count + 1);
      announce(done);
    });
  const abilities: Record<string, string> = {
    tools: t('tools'),
    vision: t('vision'),
    thinking: t('thinking'),
    embedding: t('embeddings'),
  };

  return (
    <section className="stack tight">
      <div className="row">
        <h3 className="grow">{t('Installed')}</h3>
        <IconButton icon="refresh" label={t('Look again')} onClick={() => setLooks(looks + 1)} />
      </div>
      {(problem ?? job.problem) && <Banner>{told((problem ?? job.problem)?.message ?? '')}</Banner>}
      {!models && !problem && <div className="hint pulse">{t('Loading…')}</div>}
      {models?.length === 0 && <div className="hint">{t('No model yet. Get one below.')}</div>}
      <ul className="items card" aria-label={t('Installed')} hidden={!models?.length}>
        {models?.map((model) => {
          const { bytes, parameterSize, maxContext, capabilities, loaded, remote } = model;
          const name = shortName(model.name);
          const facts = [
            parameterSize,
            bytes > 1e6 && formatBytes(bytes),
            maxContext && t('context up to {{tokens}}', { tokens: maxContext }),
            remote && t('not on this computer'),
          ];
          return (
            <li key={model.name} className="row">
              <div className="grow">
                <div className="row wrap">
                  <strong className="path">{name}</strong>
                  {loaded && <span className="tag accent">{t('loaded')}</span>}
                  {capabilities.map(
                    (ability) =>
                      abilities[ability] && (
                        <span key={ability} className="tag">
                          {abilities[ability]}
                        </span>
                      ),
                  )}
                </div>
                <div className="hint">{facts.filter(Boolean).join(' · ')}</div>
                {loaded && <div className="hint">{describeLoaded(loaded)}</div>}
              </div>
              {loaded && (
                <Button
                  label={t('Unload')}
                  aria-label={t('Unload {{name}}', { name })}
                  outlined
                  disabled={job.running}
                  onClick={() => act('models.unload', model, t('Unloaded {{name}}.', { name }))}
                />
              )}
              <ConfirmButton
                label={t('Delete {{name}}', { name })}
                question={t('Delete?')}
                onConfirm={() => act('models.remove', model, t('Deleted {{name}}.', { name }))}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
