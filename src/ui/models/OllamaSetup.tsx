import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Banner, ProblemBanner } from '../common/Banner';
import { Field } from '../common/Field';
import { JobStatus } from '../common/JobStatus';
import { useJob } from '../common/use-job';
import { updateSettings, useApp } from '../state/app';
import { glanceAtOllama, refreshOllama } from '../state/ollama';

const LOOK_AGAIN_MS = 3000;

export function OllamaAddress(): ReactNode {
  const stored = useApp((state) => state.settings.ollamaHost);
  const [host, setHost] = useState(stored);
  const job = useJob();
  return (
    <form
      className="stack tight"
      onSubmit={(event) => (
        event.preventDefault(),
        job.run(() => updateSettings({ ollamaHost: host.trim() }).then(() => refreshOllama(true)))
      )}
    >
      <Field label={t('models.ollamaAddress')} hint={t('models.leaveEmptyUseOllama')}>
        {(id) => (
          <div className="row">
            <InputText
              id={id}
              className="grow"
              placeholder="localhost:11434"
              value={host}
              onChange={(event) => setHost(event.target.value)}
            />
            <Button type="submit" label={t('common.connect')} outlined loading={job.running} />
          </div>
        )}
      </Field>
      <ProblemBanner problem={job.problem} />
    </form>
  );
}

/** Where Ollama stands, with the way forward from there. */
export function OllamaSetup(): ReactNode {
  const { ollama, ollamaStarting, ollamaError } = useApp();
  const job = useJob('install Ollama');
  const running = ollama?.state === 'running';
  useEffect(() => {
    // It may be installed or started from outside while this is on screen.
    const timer = running ? undefined : setInterval(glanceAtOllama, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [running]);

  if (running) return <div className="hint">{t('models.ollamaRunning', { host: new URL(ollama.host).host })}</div>;
  if (ollamaStarting || !ollama)
    return <div className="hint pulse">{ollama ? t('models.startingOllama') : t('models.lookingForOllama')}</div>;
  if (job.running) return <JobStatus job={job} />;
  const installer = ollama.state === 'missing' ? ollama.installer : undefined;
  const text = {
    stopped: t('models.ollamaStopped'),
    unreachable: t('models.ollamaNotAnswering', {
      host: ollama.host,
    }),
    missing: t('models.ollamaRunsModels'),
  }[ollama.state];
  return (
    <div className="stack">
      <div>{text}</div>
      {ollamaError && <Banner>{ollamaError}</Banner>}
      <JobStatus job={job} />
      <div className="row wrap">
        {ollama.state === 'stopped' && (
          <Button label={t('common.startOllama')} onClick={() => void refreshOllama(true)} />
        )}
        {ollama.state === 'unreachable' && (
          <Button label={t('common.retry')} onClick={() => void refreshOllama(true)} />
        )}
        {installer && (
          <Button
            label={t('models.installWith', { name: installer.name })}
            onClick={() =>
              job.run((options) => api('ollama.install', undefined, options).then(() => refreshOllama(true)))
            }
          />
        )}
        {ollama.state === 'missing' && (
          <a href="https://ollama.com/download" target="_blank" rel="noreferrer">
            {t('models.getOfficialInstaller')}
          </a>
        )}
      </div>
      {installer && (
        <div className="hint">
          {t('models.thisRuns')} <code>{installer.command}</code>
        </div>
      )}
    </div>
  );
}
