import { OverlayPanel } from 'primereact/overlaypanel';
import { Button } from 'primereact/button';
import { useRef, type ReactNode } from 'react';
import { estimateTools } from '../../ai/context/tokens';
import { nativeTool } from '../../ai/tools/describe';
import { t, translate } from '../../shared/i18n';
import { describeState } from '../../shared/servers';
import type { PopupProps } from '../common/MenuButton';
import { AT_ONCE, useShowOnceMounted } from '../common/popups';
import { Toggle } from '../common/Toggle';
import { openSettings, useApp } from '../state/app';
import { changeChat, useChats } from '../state/chats';

export default function ServerMenu({ anchor, label, onClose }: PopupProps): ReactNode {
  const panel = useRef<OverlayPanel>(null);
  useShowOnceMounted(() => panel.current?.show(null, anchor));
  const { overview, tools } = useApp();
  const { id: chatId, serversOff } = useChats((state) => state.open);
  const servers = overview.servers.filter(({ state }) => state.status !== 'off');
  return (
    <OverlayPanel
      ref={panel}
      pt={{ root: { role: 'dialog', 'aria-label': label } }}
      closeOnEscape
      transitionOptions={AT_ONCE}
      onShow={() => panel.current?.getElement()?.querySelector<HTMLElement>('input, button')?.focus()}
      onHide={() => (anchor.focus(), onClose())}
    >
      <div className="stack server-menu">
        <strong>{t('chat.serversChat')}</strong>
        {servers.length === 0 && <div className="hint">{t('chat.noServer')}</div>}
        {servers.map(({ id, state }) => {
          const own = tools.filter((tool) => tool.server === id && tool.policy !== 'off');
          const tokens = estimateTools(own.map((tool) => nativeTool(tool.name, tool)));
          const hint =
            state.status === 'ready'
              ? t('chat.toolsAndTokens', {
                  count: own.length,
                  tokens,
                })
              : translate(describeState(state));
          const change = (on: boolean): void =>
            void changeChat(chatId, {
              serversOff: on ? serversOff.filter((other) => other !== id) : [...serversOff, id],
            });
          return <Toggle key={id} label={id} hint={hint} checked={!serversOff.includes(id)} onChange={change} />;
        })}
        <Button label={t('chat.manageServers')} outlined onClick={() => (onClose(), openSettings('MCP Manager'))} />
      </div>
    </OverlayPanel>
  );
}
