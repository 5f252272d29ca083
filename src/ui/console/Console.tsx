import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { api } from '../api';
import { IconButton, Tabs } from '../common/controls';
import { updateSettings, useApp } from '../state/app';
import { useTimeline } from '../state/timeline';
import { History } from './History';
import { Timeline } from './Timeline';

const TABS = ['Timeline', 'History'] as const;

export default function Console(): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Timeline');
  const [filter, setFilter] = useState('');
  const other = useApp((state) => (state.settings.consoleDock === 'bottom' ? 'right' : 'bottom'));
  return (
    <aside className="console" aria-label="Console">
      <div className="row console-bar">
        <Tabs tabs={TABS} active={tab} onChange={setTab} />
        <InputText
          className="grow"
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <IconButton
          icon="download"
          label="Export a bug report"
          onClick={() => void api('app.saveReport', { turns: useTimeline.getState().turns })}
        />
        <IconButton
          icon={other === 'right' ? 'arrow-right' : 'arrow-down'}
          label={`Dock at the ${other}`}
          onClick={() => void updateSettings({ consoleDock: other })}
        />
        <IconButton icon="times" label="Close the console" onClick={() => useApp.setState({ consoleOpen: false })} />
      </div>
      <div className="console-body" role="tabpanel" aria-label={tab}>
        {tab === 'Timeline' ? <Timeline filter={filter} /> : <History filter={filter} />}
      </div>
    </aside>
  );
}
