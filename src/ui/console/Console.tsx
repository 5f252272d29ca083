import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { IconButton, Tabs } from '../common/controls';
import { updateSettings, useApp } from '../state/app';
import { useTimeline } from '../state/timeline';
import { History } from './History';
import { Timeline } from './Timeline';

export default function Console(): ReactNode {
  const tabs = { Timeline: t('Timeline'), History: t('History') };
  const [tab, setTab] = useState<keyof typeof tabs>('Timeline');
  const [filter, setFilter] = useState('');
  const other = useApp((state) => (state.settings.consoleDock === 'bottom' ? 'right' : 'bottom'));
  return (
    <aside className="console" aria-label={t('Console')}>
      <div className="row console-bar">
        <Tabs tabs={tabs} active={tab} onChange={setTab} />
        <InputText
          className="grow"
          type="search"
          aria-label={t('Filter')}
          placeholder={t('Filter')}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <IconButton
          icon="download"
          label={t('Export a bug report')}
          onClick={() => void api('app.saveReport', { turns: useTimeline.getState().turns })}
        />
        <IconButton
          icon={other === 'right' ? 'arrow-right' : 'arrow-down'}
          label={other === 'right' ? t('Dock at the right') : t('Dock at the bottom')}
          onClick={() => void updateSettings({ consoleDock: other })}
        />
        <IconButton
          icon="times"
          label={t('Close the console')}
          onClick={() => useApp.setState({ consoleOpen: false })}
        />
      </div>
      <div className="console-body" role="tabpanel" aria-label={tabs[tab]} tabIndex={0}>
        {tab === 'Timeline' ? <Timeline filter={filter} /> : <History filter={filter} />}
      </div>
    </aside>
  );
}
