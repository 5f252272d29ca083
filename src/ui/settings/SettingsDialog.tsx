import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { TabbedDialog } from '../common/TabbedDialog';
import { Endpoints } from '../endpoints/Endpoints';
import { Manager } from '../servers/Manager';
import { Shortcuts } from '../shortcuts/Shortcuts';
import { openSettings, useApp, type SettingsTab } from '../state/app';
import { General } from './General';
import { Models } from './Models';

export default function SettingsDialog(): ReactNode {
  return (
    <TabbedDialog<SettingsTab>
      title={t('common.settings')}
      active={useApp((state) => state.settingsTab)}
      onChange={openSettings}
      screens={{
        General: [t('settings.general'), General],
        Models: [t('settings.models'), Models],
        Endpoints: [t('settings.endpoints'), Endpoints],
        'MCP Manager': [t('settings.mcpManager'), Manager],
        Shortcuts: [t('settings.shortcuts'), Shortcuts],
      }}
    />
  );
}
