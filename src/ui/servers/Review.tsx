import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { isRemote, launchLine, type ServerDraft } from '../../shared/servers';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { IconButton } from '../common/buttons';
import { Toggle } from '../common/Toggle';
import { useJob } from '../common/use-job';
import { Values } from '../common/Result';
import { programWarning, SecretsNote, trustHint } from './SecretsNote';
import { ServerForm } from './ServerForm';

/** Shows what will run before it runs, and asks whether to trust it. */
export function Review({
  drafts: offered,
  onDone,
  onBack,
}: {
  drafts: ServerDraft[];
  onDone(): void;
  onBack(): void;
}): ReactNode {
  const [drafts, setDrafts] = useState(offered);
  const [editing, setEditing] = useState<ServerDraft>();
  const job = useJob();
  const drop = (id: string): void => setDrafts((all) => all.filter((draft) => draft.id !== id));
  const addAll = async (): Promise<void> => {
    for (const draft of drafts) await api('servers.save', draft).then(() => drop(draft.id));
    onDone();
  };
  if (editing) return <ServerForm start={editing} onDone={onDone} />;
  return (
    <div className="stack">
      <h3>{t('servers.checkWillRun')}</h3>
      {drafts.map((draft) => {
        const { id, entry } = draft;
        const trust = (trusted: boolean): void =>
          setDrafts(drafts.map((other) => (other === draft ? { id, entry: { ...entry, trusted } } : other)));
        return (
          <section key={id} className="card server stack tight" aria-label={id}>
            <div className="row">
              <h3 className="grow">{id}</h3>
              {drafts.length > 1 ? (
                <IconButton icon="times" label={t('servers.leaveOut', { name: id })} onClick={() => drop(id)} />
              ) : (
                <IconButton
                  icon="pencil"
                  label={t('common.editName', { name: id })}
                  onClick={() => setEditing(draft)}
                />
              )}
            </div>
            <Values
              values={
                isRemote(entry)
                  ? { [t('servers.connectsTo')]: entry.url, ...entry.headers }
                  : {
                      [t('common.runs')]: launchLine(entry),
                      ...(entry.cwd && { [t('servers.in')]: entry.cwd }),
                      ...(entry.envFile && { envFile: entry.envFile }),
                      ...entry.env,
                    }
              }
            />
            <Toggle
              label={t('common.trust', { name: id })}
              hint={trustHint()}
              checked={entry.trusted ?? false}
              onChange={trust}
            />
          </section>
        );
      })}
      {drafts.some(({ entry }) => !isRemote(entry)) && <div className="hint">{programWarning()}</div>}
      {JSON.stringify(drafts).includes('${secret:') && <SecretsNote />}
      <ProblemBanner problem={job.problem} />
      <div className="row">
        <Button label={t('servers.addAndStart')} loading={job.running} onClick={() => job.run(addAll)} />
        <Button label={t('servers.back')} text onClick={onBack} />
      </div>
    </div>
  );
}
