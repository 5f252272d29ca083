import { Dialog } from 'primereact/dialog';
import type { ReactNode } from 'react';
import { Tabs } from '../common/controls';
import { Manager } from '../servers/Manager';
import { openSettings, type SettingsTab } from '../state/app';
import { General } from './General';
import { Models } from './Models';

const PANELS: Record<SettingsTab, () => ReactNode> = { General, Models, 'MCP Manager': Manager };

export default function SettingsDialog({ tab }: { tab: SettingsTab }): ReactNode {
  const Panel = PANELS[tab];
  return (
    <Dialog
      className="settings"
      header="Settings"
      visible
      draggable={false}
      resizable={false}
      onHide={() => openSettings(undefined)}
    >
      <Tabs tabs={Object.keys(PANELS) as SettingsTab[]} active={tab} onChange={openSettings} />
      <div className="settings-panel" role="tabpanel" aria-label={tab}>
        <Panel />
      </div>
    </Dialog>
  );
}
