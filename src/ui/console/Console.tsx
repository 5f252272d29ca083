import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { IconButton } from '../common/buttons';
import { Tabs } from '../common/Tabs';
import { updateSettings, useApp } from '../state/app';
import { useTimeline } from '../state/timeline';
import { CallHistory } from './CallHistory';
import { Timeline } from './Timeline';

export default function Console(): ReactNode {
  const tabs = { Timeline: t('console.timeline'), History: t('common.history') };
  const [tab, setTab] = useState<keyof typeof tabs>('Timeline');
  const [filter, setFilter] = useState('');
  const other = useApp((state) => (state.settings.consoleDock === 'bottom' ? 'right' : 'bottom'));
  return (
    <aside className="console" aria-label={t('common.console')}>
      <div className="row console-bar">
        <InputText
          className="grow"
          type="search"
          aria-label={t('console.filter')}
          placeholder={t('console.filter')}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <IconButton
          icon="download"
          label={t('console.exportBugReport')}
          onClick={() => void api('app.saveReport', { turns: useTimeline.getState().turns })}
        />
        <IconButton
          icon={other === 'right' ? 'arrow-right' : 'arrow-down'}
          label={other === 'right' ? t('console.dockRight') : t('console.dockBottom')}
          onClick={() => void updateSettings({ consoleDock: other })}
        />
        <IconButton
          icon="times"
          label={t('console.closeConsole')}
          onClick={() => useApp.setState({ consoleOpen: false })}
        />
      </div>
      <Tabs tabs={tabs} active={tab} onChange={setTab}>
        <div className="console-body" tabIndex={0}>
          {tab === 'Timeline' ? <Timeline filter={filter} /> : <CallHistory filter={filter} />}
        </div>
      </Tabs>
    </aside>
  );
}
