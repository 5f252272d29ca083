import { Button } from 'primereact/button';
import { lazy, useEffect, useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';

import { runCommand } from '../commands';
import { IconButton } from '../common/buttons';
import { Icon } from '../common/Icon';
import { PopupButton } from '../common/MenuButton';
import { ChatMenu, TitleInput } from '../sidebar/ChatMenu';
import { openAssistant, OWN_CHAT, updateSettings, useApp } from '../state/app';
import { chooseFolder, useProject } from '../state/projects';
import { useChats } from '../state/chats';
import { inform } from '../state/notices';
import { FolderChips } from '../common/FolderChips';

const ServerMenu = lazy(() => import('./ServerMenu'));

function Wrench(): ReactNode {
  const { settings, tools, overview } = useApp();
  const serversOff = useChats((state) => state.open.serversOff);
  const { toolsOn } = settings;
  const count = tools.filter((tool) => tool.policy !== 'off' && !serversOff.includes(tool.server)).length;
  const trouble =
    overview.configError !== undefined ||
    overview.servers.some(({ state }) => !['ready', 'off', 'starting'].includes(state.status));
  const tip = toolsOn ? t('chat.toolsAreOn', { count }) : t('chat.toolsAreOff');
  return (
    <div className="wrench-group">
      <IconButton
        icon="wrench"
        className="wrench"
        label={t('common.tools')}
        aria-pressed={toolsOn}
        title={tip}
        onClick={() => void updateSettings({ toolsOn: !toolsOn })}
      />
      <span className="tool-count">{toolsOn ? count : t('common.off')}</span>
      <PopupButton
        icon="chevron-down"
        label={t('chat.serversChat')}
        role="dialog"
        popup={(props) => <ServerMenu {...props} />}
      />
      {trouble && <span className="dot failed" role="img" aria-label={t('chat.serverNeedsAttention')} />}
    </div>
  );
}

function WebToggle(): ReactNode {
  const isOn = useApp((state) => state.settings.web);
  const toggle = async (): Promise<void> => {
    await updateSettings(isOn ? { web: false } : { web: true, toolsOn: true });
    if (!isOn)
      inform(t('chat.webSitesSeeAddressesRead'), {
        label: t('chat.webSettings'),
        run: () => openAssistant('web'),
      });
  };
  return (
    <IconButton
      icon="globe"
      label={t('common.web')}
      title={isOn ? t('chat.webOn') : t('chat.webOff')}
      className="web-toggle"
      aria-pressed={isOn}
      onClick={() => void toggle()}
    />
  );
}

export function Header(): ReactNode {
  const { id, title = '', pinned, projectId } = useChats((state) => state.open);
  const sidebarOpen = useApp((state) => state.sidebarOpen);
  const [renamingId, setRenamingId] = useState<string>();
  const chat = id === undefined ? undefined : { id, title, pinned, projectId };
  const project = useProject();
  useEffect(() => void (document.title = (OWN_CHAT && title) || 'Wrenchy'), [title]);
  return (
    <header className="header">
      <IconButton
        icon="bars"
        label={t('common.sidebar')}
        aria-expanded={sidebarOpen}
        onClick={() => runCommand('sidebar')}
      />
      <div className="row grow title">
        {chat && renamingId === id ? (
          <TitleInput chat={chat} onDone={() => setRenamingId(undefined)} />
        ) : (
          <h1 className={chat ? 'ellipsis' : 'unseen'} dir="auto">
            {title || 'Wrenchy'}
          </h1>
        )}
        {chat && <ChatMenu chat={chat} label={t('chat.thisChat')} onRename={() => setRenamingId(id)} />}
      </div>
      <div className="chips">
        {project && chat && (
          <Button
            outlined
            type="button"
            className="chip citation"
            title={t('common.editName', { name: project.name })}
            onClick={() => openAssistant('projects', { project })}
          >
            <Icon name="briefcase" />
            <span className="ellipsis">{project.name}</span>
          </Button>
        )}
        <FolderChips />
      </div>
      <IconButton icon="folder-plus" label={t('common.addFolder')} onClick={() => void chooseFolder()} />
      <WebToggle />
      <Wrench />
    </header>
  );
}
