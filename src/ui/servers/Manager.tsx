import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { bundleKeyOf } from '../../shared/bundles';
import { t, translated } from '../../shared/i18n';
import type { ServerDraft } from '../../shared/servers';
import { api } from '../api';
import { Banner } from '../common/Banner';
import { useApp } from '../state/app';
import { chooseFolder } from '../state/projects';
import { AddServer } from './AddServer';
import { BundleForm } from './BundleForm';
import { ServerCard } from './ServerCard';
import { ServerForm } from './ServerForm';

export function Manager(): ReactNode {
  const overview = useApp((state) => state.overview);
  const { servers, configError, configPath } = overview;
  const [screen, setScreen] = useState<'list' | 'add' | ServerDraft>('list');
  const back = (): void => setScreen('list');
  const bundle = useApp((state) => state.bundle);
  const edit = async (draft: ServerDraft): Promise<void> =>
    bundleKeyOf(draft.entry) ? useApp.setState({ bundle: await api('bundles.installed', draft) }) : setScreen(draft);
  if (bundle)
    return (
      <BundleForm key={bundle.key} offer={bundle} onDone={() => (useApp.setState({ bundle: undefined }), back())} />
    );
  if (screen === 'add') return <AddServer onDone={back} />;
  if (screen !== 'list') return <ServerForm existing={screen} onDone={back} />;
  return (
    <div className="stack">
      <div className="row">
        <Button
          label={t('servers.addServer')}
          icon="pi pi-plus"
          disabled={!!configError}
          onClick={() => setScreen('add')}
        />
        <span className="grow" />
        <Button
          label={t('servers.openMcpJson')}
          title={configPath}
          text
          onClick={() => void api('servers.openConfig')}
        />
      </div>
      {configError && (
        <Banner>{`${translated(overview, 'configError')}\n${t('servers.fileLeftRead', { path: configPath })}`}</Banner>
      )}
      {servers.length === 0 && (
        <div className="empty-panel">
          <h3>{t('servers.noServersYet')}</h3>
          <p className="hint">{t('servers.mcpServerGives')}</p>
          <Button label={t('common.chooseFolder')} outlined onClick={() => void chooseFolder()} />
        </div>
      )}
      {servers.map((server) => (
        <ServerCard key={server.id} server={server} onEdit={(draft) => void edit(draft)} />
      ))}
    </div>
  );
}
