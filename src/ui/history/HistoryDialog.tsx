import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { ListBox } from 'primereact/listbox';
import { Splitter, SplitterPanel } from 'primereact/splitter';
import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import type { HistoryEntry } from '../../shared/changes';
import { t } from '../../shared/i18n';
import { baseName, formatBytes } from '../../shared/text';
import { api } from '../api';
import { useChangesKey } from '../changes/use-replay';
import { ProblemBanner } from '../common/Banner';
import { Icon } from '../common/Icon';
import { Modal } from '../common/Modal';
import { Select } from '../common/Select';
import { useLoaded } from '../state/use-loaded';
import { TurnChanges } from './TurnChanges';
import { stateOf, summaryOf, timeOf, titleOf } from './wording';
import './history.css';

const PAGE = 50;
const ANYWHERE = '*';

function Item(entry: HistoryEntry): ReactNode {
  const state = stateOf(entry);
  return (
    <>
      <strong className="ellipsis" dir="auto">
        {titleOf(entry)}
      </strong>
      <div className="row">
        <span className="hint ellipsis grow">{summaryOf(entry)}</span>
        {state && <Tag value={state} />}
      </div>
      <span className="hint">{timeOf(entry)}</span>
    </>
  );
}

function Space({ version }: { version: number }): ReactNode {
  const { value: space } = useLoaded(() => api('changes.space'), version);
  return (
    <footer className="row">
      <span className="hint grow">
        {space &&
          t('history.spaceUsed', {
            used: formatBytes(space.bytes),
            limit: formatBytes(space.maxBytes),
            calls: space.maxCalls,
            deleted: formatBytes(space.deletedBytes),
          })}
      </span>
      <Button label={t('common.showDeletedFiles')} outlined onClick={() => void api('changes.showDeleted')} />
    </footer>
  );
}

export default function HistoryDialog(): ReactNode {
  const [text, setText] = useState('');
  const [folder, setFolder] = useState(ANYWHERE);
  const [limit, setLimit] = useState(PAGE);
  const [chosen, setChosen] = useState<string>();
  const version = useChangesKey();
  const filter = { text, ...(folder !== ANYWHERE && { folder }) };
  const { value: history, problem } = useLoaded(
    () => api('changes.history', { ...filter, limit, maxFiles: 1 }),
    JSON.stringify([filter, limit, version]),
  );
  const { entries = [], folders = [] } = history ?? {};
  const isFiltered = text !== '' || folder !== ANYWHERE;
  const shown = chosen && (!isFiltered || entries.some(({ id }) => id === chosen)) ? chosen : entries[0]?.id;
  const places: [string, string][] = [
    [ANYWHERE, t('history.allFolders')],
    ...folders.map((path): [string, string] => {
      const isUnique = folders.filter((other) => baseName(other) === baseName(path)).length === 1;
      return [path, isUnique ? baseName(path) : path];
    }),
  ];
  const showAnother = (id: string): void => (setText(''), setFolder(ANYWHERE), setChosen(id));

  return (
    <Modal title={t('common.history')} className="history">
      <ProblemBanner problem={problem} />
      {history && folders.length === 0 ? (
        <div className="empty-panel grow">
          <Icon name="history" />
          <h3>{t('history.nothingChangedYet')}</h3>
          <p className="hint">{t('history.whateverWrenchyWrites')}</p>
        </div>
      ) : (
        <Splitter
          className="history-panes"
          gutterSize={5}
          pt={{ gutterHandler: { 'aria-label': t('history.changesNewestFirst') } }}
        >
          <SplitterPanel className="history-list" size={32} minSize={20}>
            <InputText
              type="search"
              aria-label={t('history.filterByFile')}
              placeholder={t('history.filterByFile')}
              maxLength={500}
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
            <Select label={t('history.filterByFolder')} options={places} value={folder} onChange={setFolder} />
            {entries.length > 0 && (
              <ListBox
                aria-label={t('history.changesNewestFirst')}
                options={entries.map((entry) => ({ ...entry, label: titleOf(entry) }))}
                optionValue="id"
                value={shown}
                itemTemplate={Item}
                pt={{ item: { 'aria-label': '' } }}
                onChange={({ value }) => value && setChosen(value as string)}
              />
            )}
            {history?.more && (
              <Button label={t('history.showOlderChanges')} text onClick={() => setLimit(limit + PAGE)} />
            )}
          </SplitterPanel>
          <SplitterPanel size={68} minSize={40}>
            {shown ? (
              <TurnChanges key={shown} filter={{ ...filter, id: shown }} onShow={showAnother} />
            ) : (
              history && (
                <p className="empty-panel hint" role="status">
                  {t('history.noChangeMatches')}
                </p>
              )
            )}
          </SplitterPanel>
        </Splitter>
      )}
      <Space version={version} />
    </Modal>
  );
}
