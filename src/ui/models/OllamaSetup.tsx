import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Banner, Field } from '../common/controls';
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
      <Field label={t("Ollama's address")} hint={t("Leave it empty to use OLLAMA_HOST, or Ollama's default.")}>
        {(id) => (
          <div className="row">
            <InputText
              id={id}
              className="grow"
              placeholder="localhost:11434"
              value={host}
              onChange={(event) => setHost(event.target.value)}
            />
            <Button type="submit" label={t('Connect')} outlined loading={job.running} />
          </div>
        )}
      </Field>
      {job.problem && <Banner>{job.problem.message}</Banner>}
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

  if (running)
    return <div className="hint">{t('Ollama is running at {{host}}.', { host: new URL(ollama.host).host })}</div>;
  if (ollamaStarting || !ollama)
    return <div className="hint pulse">{ollama ? t('Starting Ollama…') : t('Looking for Ollama…')}</div>;
  if (job.running) return <JobStatus job={job} />;
  const installer = ollama.state === 'missing' ? ollama.installer : undefined;
  const text = {
    stopped: t("Ollama is installed, but it isn't running."),
    unreachable: t("Ollama isn't answering at {{host}}. Start it there, or give another address.", {
      host: ollama.host,
    }),
    missing: t("Ollama runs models on this computer, and it isn't installed yet."),
  }[ollama.state];
  return (
    <div className="stack">
      <div>{text}</div>
      {ollamaError && <Banner>{ollamaError}</Banner>}
      <JobStatus job={job} />
      <div className="row wrap">
        {ollama.state === 'stopped' && <Button label={t('Start Ollama')} onClick={() => void refreshOllama(true)} />}
        {ollama.state === 'unreachable' && <Button label={t('Retry')} onClick={() => void refreshOllama(true)} />}
        {installer && (
          <Button
            label={t('Install with {{name}}', { name: installer.name })}
            onClick={() =>
              job.run((options) => api('ollama.install', undefined, options).then(() => refreshOllama(true)))
            }
          />
        )}
        {ollama.state === 'missing' && (
          <a href="https://ollama.com/download" target="_blank" rel="noreferrer">
            {t('Get the official installer')}
          </a>
        )}
      </div>
      {installer && (
        <div className="hint">
          {t('This runs')} <code>{installer.command}</code>
        </div>
      )}
    </div>
  );
}
