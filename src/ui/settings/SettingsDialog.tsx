import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { Tabs } from '../common/controls';
import { Modal } from '../common/Modal';
import { Endpoints } from '../endpoints/Endpoints';
import { Manager } from '../servers/Manager';
import { Shortcuts } from '../shortcuts/Shortcuts';
import { openSettings, useApp, type SettingsTab } from '../state/app';
import { General } from './General';
import { Models } from './Models';

const PANELS: Record<SettingsTab, () => ReactNode> = { General, Models, Endpoints, 'MCP Manager': Manager, Shortcuts };

export default function SettingsDialog(): ReactNode {
  const tab = useApp((state) => state.settingsTab);
  const Panel = PANELS[tab];
  const tabs = {
    General: t('settings.general'),
    Models: t('settings.models'),
    Endpoints: t('settings.endpoints'),
    'MCP Manager': t('settings.mcpManager'),
    Shortcuts: t('settings.shortcuts'),
  };
  return (
    <Modal title={t('common.settings')} className="settings">
      <Tabs tabs={tabs} active={tab} onChange={openSettings} />
      <div key={tab} className="settings-panel" role="tabpanel" aria-label={tabs[tab]}>
        <Panel />
      </div>
    </Modal>
  );
}
