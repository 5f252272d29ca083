import { Button } from 'primereact/button';
import { Paginator } from 'primereact/paginator';
import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import type { ChangedFile } from '../../shared/changes';
import { t, translated } from '../../shared/i18n';
import { api } from '../api';
import { Diff } from '../changes/Diff';
import { Icon } from '../common/Icon';
import { useLoaded } from '../state/use-loaded';
import { verbOf } from './wording';

const PAGE = 50;
/** With more edits than this, a diff is shown on request. */
const FEW = 3;

interface Props {
  files: ChangedFile[];
  busy: boolean;
  onReplay(file: ChangedFile): void;
}

const hasDiff = ({ kind }: ChangedFile): boolean => kind === 'create' || kind === 'edit';

function StoredDiff({ id }: { id: string }): ReactNode {
  const { value, problem } = useLoaded(() => api('changes.diff', { id }), id);
  if (problem) return <p className="hint">{translated(problem, 'message')}</p>;
  return value && 'diff' in value && <Diff step={value} />;
}

function Row({ file, files, busy, onReplay }: Props & { file: ChangedFile }): ReactNode {
  const { id, path, to, undone } = file;
  const [open, setOpen] = useState(() => files.filter(hasDiff).length <= FEW);
  return (
    <li className={undone ? 'undone' : ''}>
      <div className="row">
        <span className="caption">{verbOf(file)}</span>
        <span className="path grow">
          {path}
          {to && (
            <>
              <Icon name="arrow-right" />
              {to}
            </>
          )}
        </span>
        {undone && <Tag value={t('common.undone')} />}
        {hasDiff(file) && (
          <Button
            icon={open ? 'pi pi-chevron-up' : 'pi pi-chevron-down'}
            aria-label={t('common.changesTo', { path })}
            aria-expanded={open}
            text
            onClick={() => setOpen(!open)}
          />
        )}
        <Button
          icon={undone ? 'pi pi-refresh' : 'pi pi-undo'}
          aria-label={undone ? t('history.redo', { path }) : t('history.undo', { path })}
          title={undone ? t('history.redo', { path }) : t('history.undo', { path })}
          text
          disabled={busy}
          onClick={() => onReplay(file)}
        />
      </div>
      {hasDiff(file) && open && <StoredDiff id={id} />}
    </li>
  );
}

export function FileList(props: Props): ReactNode {
  const { files } = props;
  const [wanted, setFirst] = useState(0);
  const first = wanted < files.length ? wanted : 0;
  return (
    <>
      <ul className="history-files card" aria-label={t('history.files')}>
        {files.slice(first, first + PAGE).map((file) => (
          <Row key={file.id} file={file} {...props} />
        ))}
      </ul>
      <Paginator
        first={first}
        rows={PAGE}
        totalRecords={files.length}
        alwaysShow={false}
        onPageChange={(page) => setFirst(page.first)}
      />
    </>
  );
}
