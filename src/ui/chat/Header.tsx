import { Button } from 'primereact/button';
import { OverlayPanel } from 'primereact/overlaypanel';
import { useRef, type ReactNode } from 'react';
import { estimateTools } from '../../ai/context/tokens';
import { nativeTool } from '../../ai/direct/planner';
import { describeState } from '../../shared/servers';
import { baseName, count } from '../../shared/text';
import { Icon, IconButton, Toggle } from '../common/controls';
import { chooseFolder, openSettings, removeFolders, updateSettings, useApp } from '../state/app';
import { setServersOff, useChats } from '../state/chats';

export function FolderChips(): ReactNode {
  const { settings, overview } = useApp();
  return settings.folders.map((folder) => {
    const missing = overview.missingFolders.includes(folder);
    return (
      <span
        key={folder}
        className={missing ? 'chip missing' : 'chip'}
        title={missing ? `${folder} no longer exists` : folder}
      >
        <Icon name={missing ? 'exclamation-circle' : 'folder'} />
        <span className="ellipsis">{baseName(folder) + (missing ? ' (missing)' : '')}</span>
        <IconButton icon="times" label={`Remove ${baseName(folder)}`} onClick={() => void removeFolders([folder])} />
      </span>
    );
  });
}

function ServerMenu({ onLeave }: { onLeave(): void }): ReactNode {
  const { overview, tools } = useApp();
  const serversOff = useChats((state) => state.serversOff);
  const servers = overview.servers.filter(({ state }) => state.status !== 'off');
  return (
    <div className="stack server-menu">
      <h3>Servers in this chat</h3>
      {servers.length === 0 && <div className="hint">No server is on. Choose a folder, or add a server.</div>}
      {servers.map(({ id, state }) => {
        const own = tools.filter((tool) => tool.server === id && tool.policy !== 'off');
        const tokens = estimateTools(own.map((tool) => nativeTool(tool.name, tool, false)));
        const hint =
          state.status === 'ready'
            ? `${count(own.length, 'tool')}, up to about ${count(tokens, 'token')}`
            : describeState(state);
        const change = (on: boolean): void =>
          void setServersOff(on ? serversOff.filter((other) => other !== id) : [...serversOff, id]);
        return <Toggle key={id} label={id} hint={hint} checked={!serversOff.includes(id)} onChange={change} />;
      })}
      <Button label="Manage servers" outlined onClick={() => (onLeave(), openSettings('MCP Manager'))} />
    </div>
  );
}

export function Header(): ReactNode {
  const { settings, tools, overview } = useApp();
  const serversOff = useChats((state) => state.serversOff);
  const title = useChats((state) => state.chats.find(({ id }) => id === state.activeId)?.title);
  const menu = useRef<OverlayPanel>(null);
  const { toolsOn } = settings;
  const usable = tools.filter((tool) => tool.policy !== 'off' && !serversOff.includes(tool.server)).length;
  const trouble =
    overview.configError !== undefined ||
    overview.servers.some(({ state }) => !['ready', 'off', 'starting'].includes(state.status));
  const tip = toolsOn
    ? `Tools are on: ${count(usable, 'tool')}. Click to switch them off.`
    : 'Tools are off. Click to switch them on.';
  return (
    <header className="header">
      <h1 className="ellipsis">{title}</h1>
      <div className="chips">
        <FolderChips />
      </div>
      <IconButton icon="folder-plus" label="Add a folder" onClick={() => void chooseFolder()} />
      <div className="wrench-group">
        <button
          type="button"
          className="wrench"
          aria-label="Tools"
          aria-pressed={toolsOn}
          title={tip}
          onClick={() => void updateSettings({ toolsOn: !toolsOn })}
        >
          <Icon name="wrench" />
          <span>{toolsOn ? usable : 'Off'}</span>
        </button>
        <IconButton icon="chevron-down" label="Servers in this chat" onClick={(event) => menu.current?.toggle(event)} />
        {trouble && <span className="dot failed" role="img" aria-label="A server needs attention" />}
      </div>
      <OverlayPanel ref={menu}>
        <ServerMenu onLeave={() => menu.current?.hide()} />
      </OverlayPanel>
    </header>
  );
}
