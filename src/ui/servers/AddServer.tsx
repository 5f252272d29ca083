import { Button } from 'primereact/button';
import { InputTextarea } from 'primereact/inputtextarea';
import { useRef, useState, type ReactNode } from 'react';
import { t, told } from '../../shared/i18n';
import { isRemote, type CatalogueItem, type ServerDraft } from '../../shared/servers';
import { api } from '../api';
import { Banner, Field, Icon, IconButton, Tabs } from '../common/controls';
import { useLoaded } from '../common/use-loaded';
import { useJob } from '../common/use-job';
import { useApp } from '../state/app';
import { offerBundle } from '../state/bundles';
import { Review } from './Review';
import { ServerForm } from './ServerForm';

function needsOf({ own, needs, missing }: CatalogueItem): string {
  if (own) return t('Comes with Wrenchy.');
  return missing
    ? `${t('Needs {{needs}}, which this computer lacks.', { needs })} ${told(missing)}`
    : t('Needs {{needs}}, which this computer has.', { needs });
}

export function AddServer({ onDone }: { onDone(): void }): ReactNode {
  const ways = {
    Paste: t('Paste'),
    Catalogue: t('Catalogue'),
    Bundle: t('Bundle'),
    Import: t('Import'),
    Form: t('Form'),
  };
  const [way, setWay] = useState<keyof typeof ways>('Paste');
  const [text, setText] = useState('');
  const [drafts, setDrafts] = useState<ServerDraft[]>();
  const servers = useApp((state) => state.overview.servers);
  const { value: sources, problem } = useLoaded(() => api('servers.sources'));
  const job = useJob();
  const picker = useRef<HTMLInputElement>(null);
  const fromCatalogue = async ({ id, entry, takesFolder, own }: CatalogueItem): Promise<void> => {
    if (own) return api('servers.save', { id, entry }).then(onDone);
    const folder = takesFolder ? await api('app.choose', { kind: 'folder' }) : undefined;
    if (folder || !takesFolder)
      setDrafts([{ id, entry: folder && !isRemote(entry) ? { ...entry, args: [...entry.args, folder] } : entry }]);
  };
  if (drafts) return <Review drafts={drafts} onDone={onDone} onBack={() => setDrafts(undefined)} />;

  return (
    <div className="stack">
      <div className="row wrap">
        <IconButton icon="arrow-left" label={t('Back to the servers')} onClick={onDone} />
        <h3 className="grow">{t('Add a server')}</h3>
        <Tabs tabs={ways} active={way} onChange={setWay} />
      </div>
      {problem && <Banner>{problem.message}</Banner>}
      {!sources && !problem && (way === 'Catalogue' || way === 'Import') && (
        <div className="hint pulse">{t('Looking at this computer…')}</div>
      )}
      {way === 'Paste' && (
        <form
          className="stack"
          onSubmit={(event) => (
            event.preventDefault(),
            job.run(async () => setDrafts(await api('servers.paste', { text })))
          )}
        >
          <Field label={t("A command, a URL, or the JSON from the server's README")}>
            {(id) => (
              <InputTextarea
                id={id}
                className="mono"
                rows={8}
                autoFocus
                placeholder="npx -y @modelcontextprotocol/server-memory"
                value={text}
                onChange={(event) => setText(event.target.value)}
              />
            )}
          </Field>
          {job.problem && <Banner>{job.problem.message}</Banner>}
          <div className="row">
            <Button type="submit" label={t('Review')} disabled={text.trim() === ''} />
          </div>
        </form>
      )}
      {way === 'Catalogue' &&
        sources?.catalogue.map((item) => {
          const added = servers.some(({ id }) => id === item.id);
          return (
            <div key={item.id} className="row">
              <div className="grow">
                <strong>{told(item.title, 'label')}</strong> <span className="hint">{told(item.about)}</span>
                <div className={item.missing ? 'hint danger' : 'hint'}>
                  <Icon name={item.missing ? 'times' : 'check'} /> {needsOf(item)}
                </div>
              </div>
              <Button
                label={added ? t('Added') : t('Add')}
                aria-label={t('Add {{name}}', { name: told(item.title, 'label') })}
                outlined
                disabled={added}
                onClick={() => void fromCatalogue(item)}
              />
            </div>
          );
        })}
      {way === 'Bundle' && (
        <div className="empty-panel">
          <h3>{t('Drop an .mcpb file on this window')}</h3>
          <p className="hint">
            {t('A bundle holds a server and all that it needs. You see what it runs before it does.')}
          </p>
          <Button label={t('Choose a file')} outlined onClick={() => picker.current?.click()} />
          <input
            ref={picker}
            type="file"
            accept=".mcpb,.dxt"
            hidden
            onChange={({ target }) => {
              if (target.files?.[0]) void offerBundle(target.files[0]);
              target.value = '';
            }}
          />
        </div>
      )}
      {way === 'Import' && sources?.imports.length === 0 && (
        <div className="empty-panel">
          <h3>{t('Nothing to import')}</h3>
          <p className="hint">
            {t('No servers were found in Claude Desktop, Cursor, VS Code or LM Studio on this computer.')}
          </p>
        </div>
      )}
      {way === 'Import' &&
        sources?.imports.map(({ app, path, drafts: found, problems }) => (
          <div key={path} className="card server stack tight">
            <div className="row">
              <div className="grow">
                <strong>{app}</strong>
                <div className="hint">{found.map(({ id }) => id).join(', ') || path}</div>
              </div>
              <Button
                label={t('Import from {{app}}', { app })}
                outlined
                disabled={found.length === 0}
                onClick={() => setDrafts(found)}
              />
            </div>
            {problems.length > 0 && <Banner>{problems.join('\n')}</Banner>}
          </div>
        ))}
      {way === 'Form' && <ServerForm onDone={onDone} />}
    </div>
  );
}
