import { Button } from 'primereact/button';
import { InputTextarea } from 'primereact/inputtextarea';
import { useRef, useState, type ReactNode } from 'react';
import { msgIn, t, translate, translated } from '../../shared/i18n';
import { isRemote, type CatalogueItem, type ServerDraft } from '../../shared/servers';
import { api } from '../api';
import { Banner, ProblemBanner } from '../common/Banner';
import { IconButton } from '../common/buttons';
import { Field } from '../common/Field';
import { Icon } from '../common/Icon';
import { Tabs } from '../common/Tabs';
import { useLoaded } from '../state/use-loaded';
import { useJob } from '../common/use-job';
import { useApp } from '../state/app';
import { offerBundle } from '../state/bundles';
import { Review } from './Review';
import { ServerForm } from './ServerForm';

function needsOf(item: CatalogueItem): string {
  const { own, needs, missing } = item;
  if (own) return t('servers.comesWithWrenchy');
  return missing
    ? `${t('servers.needsComputerLacks', { needs })} ${translated(item, 'missing')}`
    : t('servers.needsComputer', { needs });
}

export function AddServer({ onDone }: { onDone(): void }): ReactNode {
  const ways = {
    Paste: t('common.paste'),
    Catalogue: t('servers.catalogue'),
    Bundle: t('servers.bundle'),
    Import: t('servers.import'),
    Form: t('servers.form'),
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
        <IconButton icon="arrow-left" label={t('servers.backServers')} onClick={onDone} />
        <h3 className="grow">{t('servers.addServer')}</h3>
      </div>
      <Tabs tabs={ways} active={way} onChange={setWay}>
        <ProblemBanner problem={problem} />
        {!sources && !problem && (way === 'Catalogue' || way === 'Import') && (
          <div className="hint pulse">{t('servers.lookingComputer')}</div>
        )}
        {way === 'Paste' && (
          <form
            className="stack"
            onSubmit={(event) => (
              event.preventDefault(),
              job.run(async () => setDrafts(await api('servers.paste', { text })))
            )}
          >
            <Field label={t('servers.commandUrlJsonServer')}>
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
            <ProblemBanner problem={job.problem} />
            <div className="row">
              <Button type="submit" label={t('servers.review')} disabled={text.trim() === ''} />
            </div>
          </form>
        )}
        {way === 'Catalogue' &&
          sources?.catalogue.map((item) => {
            const added = servers.some(({ id }) => id === item.id);
            return (
              <div key={item.id} className="row">
                <div className="grow">
                  <strong>{translated(item, 'title')}</strong> <span className="hint">{translated(item, 'about')}</span>
                  <div className={item.missing ? 'hint danger' : 'hint'}>
                    <Icon name={item.missing ? 'times' : 'check'} /> {needsOf(item)}
                  </div>
                </div>
                <Button
                  label={added ? t('servers.added') : t('servers.add')}
                  aria-label={t('servers.addName', { name: translated(item, 'title') })}
                  outlined
                  disabled={added}
                  onClick={() => void fromCatalogue(item)}
                />
              </div>
            );
          })}
        {way === 'Bundle' && (
          <div className="empty-panel">
            <h3>{t('servers.dropMcpbFileWindow')}</h3>
            <p className="hint">{t('servers.bundleHoldsServer')}</p>
            <Button label={t('servers.chooseFile')} outlined onClick={() => picker.current?.click()} />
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
            <h3>{t('servers.nothingToImport')}</h3>
            <p className="hint">{t('servers.noServersFound')}</p>
          </div>
        )}
        {way === 'Import' &&
          sources?.imports.map(({ app, path, drafts: found, ...faults }) => (
            <div key={path} className="card server stack tight">
              <div className="row">
                <div className="grow">
                  <strong>{app}</strong>
                  <div className="hint">{found.map(({ id }) => id).join(', ') || path}</div>
                </div>
                <Button
                  label={t('servers.importFrom', { app })}
                  outlined
                  disabled={found.length === 0}
                  onClick={() => setDrafts(found)}
                />
              </div>
              {faults.problems.length > 0 && <Banner>{msgIn(faults, 'problems').map(translate).join('\n')}</Banner>}
            </div>
          ))}
        {way === 'Form' && <ServerForm onDone={onDone} />}
      </Tabs>
    </div>
  );
}
