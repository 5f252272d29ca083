import { Button } from 'primereact/button';
import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import { language, t } from '../../shared/i18n';
import { OLLAMA, type InstalledModel } from '../../shared/models';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { ConfirmButton, IconButton } from '../common/buttons';
import { useLoaded } from '../state/use-loaded';
import { useJob } from '../common/use-job';
import { refreshOllama } from '../state/ollama';
import { refOf, shortName, useModels } from '../state/models';
import { announce } from '../state/notices';

const DAY_MS = 86_400_000;

function describeLoaded({ bytes, gpuShare, contextLength, until }: NonNullable<InstalledModel['loaded']>): string {
  const facts = [
    t('models.inMemory', { size: formatBytes(bytes) }),
    gpuShare > 0 ? t('models.onGpu', { percent: Math.round(gpuShare * 100) }) : t('models.onCpu'),
    contextLength && t('models.contextOf', { tokens: contextLength }),
    until &&
      until - Date.now() < DAY_MS &&
      t('models.until', { time: new Date(until).toLocaleTimeString(language(), { timeStyle: 'short' }) }),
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
    tools: t('models.tools'),
    vision: t('models.vision'),
    thinking: t('models.thinking'),
    embedding: t('models.embeddings'),
  };

  return (
    <section className="stack tight">
      <div className="row">
        <h3 className="grow">{t('models.installed')}</h3>
        <IconButton icon="refresh" label={t('models.lookAgain')} onClick={() => setLooks(looks + 1)} />
      </div>
      <ProblemBanner problem={problem ?? job.problem} />
      {!models && !problem && <div className="hint pulse">{t('common.loading')}</div>}
      {models?.length === 0 && <div className="hint">{t('models.noModelYet')}</div>}
      <ul className="items card" aria-label={t('models.installed')} hidden={!models?.length}>
        {models?.map((model) => {
          const { bytes, parameterSize, maxContext, capabilities, loaded, remote } = model;
          const name = shortName(model.name);
          const facts = [
            parameterSize,
            bytes > 1e6 && formatBytes(bytes),
            maxContext && t('models.contextUpTo', { tokens: maxContext }),
            remote && t('common.notComputer'),
          ];
          return (
            <li key={model.name} className="row">
              <div className="grow">
                <div className="row wrap">
                  <strong className="path">{name}</strong>
                  {loaded && <Tag className="accent">{t('models.loaded')}</Tag>}
                  {capabilities.map((ability) => abilities[ability] && <Tag key={ability}>{abilities[ability]}</Tag>)}
                </div>
                <div className="hint">{facts.filter(Boolean).join(' · ')}</div>
                {loaded && <div className="hint">{describeLoaded(loaded)}</div>}
              </div>
              {loaded && (
                <Button
                  label={t('models.unload')}
                  aria-label={t('models.unloadName', { name })}
                  outlined
                  disabled={job.running}
                  onClick={() => act('models.unload', model, t('models.unloaded', { name }))}
                />
              )}
              <ConfirmButton
                label={t('common.deleteName', { name })}
                question={t('common.delete')}
                onConfirm={() => act('models.remove', model, t('models.deleted', { name }))}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
