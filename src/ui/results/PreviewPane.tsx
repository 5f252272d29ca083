import { Button } from 'primereact/button';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Attachment } from '../../shared/chat';
import type { FileView } from '../../shared/file-view';
import { t } from '../../shared/i18n';
import { baseName } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { api } from '../api';
import { useChangesKey } from '../changes/use-replay';
import { ProblemBanner } from '../common/Banner';
import { Icon } from '../common/Icon';
import { Select } from '../common/Select';
import { SortableTable } from '../common/SortableTable';
import { useLoaded } from '../state/use-loaded';
import { useChats } from '../state/chats';
import { closePreview } from '../state/preview';
import { currentScope } from '../state/projects';
import './results.css';

const percent = (share: number): string => `${share * 100}%`;

function Page({ view, name }: { view: FileView; name: string }): ReactNode {
  if (view.kind === 'picture')
    return (
      <div className="paper">
        <img src={view.picture} alt={name} />
        <span className="unseen">{view.text}</span>
        {view.marks.map(({ left, top, width, height }, at) => (
          <span
            key={at}
            className="marked"
            style={{ left: percent(left), top: percent(top), width: percent(width), height: percent(height) }}
          />
        ))}
      </div>
    );
  if (view.kind === 'text')
    return view.lines.map((line, at) => (
      <p key={at} dir="auto" className={at === view.marked ? 'marked' : undefined}>
        {line || ' '}
      </p>
    ));
  return (
    <>
      {view.above.map((line, at) => (
        <p key={at}>{line}</p>
      ))}
      <SortableTable key={view.page} label={name} columns={view.columns} rows={view.rows} marked={view.marked} />
      {view.more > 0 && (
        <p className="hint">
          {t('documents.openFileSeeMore', {
            count: view.more,
          })}
        </p>
      )}
    </>
  );
}

function Pager({ view: { page, pages, sheets }, onTurn }: { view: FileView; onTurn(page: number): void }): ReactNode {
  if (pages < 2) return null;
  if (sheets)
    return (
      <Select
        label={t('documents.sheetPicker')}
        value={page}
        options={sheets.map((name, at) => [at + 1, name])}
        onChange={onTurn}
      />
    );
  return (
    <>
      <Button
        text
        icon="pi pi-angle-left"
        aria-label={t('documents.previousPage')}
        disabled={page === 1}
        onClick={() => onTurn(page - 1)}
      />
      <span className="hint">{t('common.doneOfTotal', { done: page, total: pages })}</span>
      <Button
        text
        icon="pi pi-angle-right"
        aria-label={t('documents.nextPage')}
        disabled={page === pages}
        onClick={() => onTurn(page + 1)}
      />
    </>
  );
}

/** An attachment is cited by its name alone. */
function attachmentAt(path: string): Attachment | undefined {
  const parts = useChats.getState().messages.flatMap((message) => message.parts);
  return parts.findLast(
    (part): part is Attachment => part.type === 'attachment' && [part.name, `attached ${part.name}`].includes(path),
  );
}

export default function PreviewPane({ place }: { place: Source }): ReactNode {
  const [turned, setTurned] = useState<number>();
  const [attachment] = useState(() => attachmentAt(place.path));
  const { path, file } = place;
  const { value: view, problem } = useLoaded(
    () =>
      api('documents.view', {
        ...currentScope(),
        place: turned ? { path, file, page: turned } : place,
        attachment,
      }),
    `${turned} ${useChangesKey()}`,
  );
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.focus(), []);
  useEffect(() => {
    body.current?.scrollTo(0, 0);
    const frame = requestAnimationFrame(() =>
      body.current?.querySelector('.marked')?.scrollIntoView({ block: 'center' }),
    );
    return () => cancelAnimationFrame(frame);
  }, [view]);
  return (
    <aside
      className="file-pane"
      aria-label={t('documents.preview')}
      onKeyDown={({ key }) => key === 'Escape' && closePreview()}
    >
      <header className="row">
        <strong className="ellipsis grow" title={file}>
          {baseName(file)}
        </strong>
        {!attachment && (
          <>
            <Button
              text
              label={t('documents.open')}
              onClick={() => void api('documents.open', { ...currentScope(), path })}
            />
            <Button
              text
              icon="pi pi-folder-open"
              aria-label={t('documents.showInFolder')}
              title={t('documents.showInFolder')}
              onClick={() => void api('documents.open', { ...currentScope(), path, inFolder: true })}
            />
          </>
        )}
        <Button text icon="pi pi-times" aria-label={t('documents.closePreview')} onClick={closePreview} />
      </header>
      <div className="file-body" ref={body} tabIndex={0}>
        {problem ? (
          <ProblemBanner problem={problem} />
        ) : view ? (
          <Page view={view} name={file} />
        ) : (
          <Icon name="spinner" className="pi-spin" />
        )}
      </div>
      {view && (
        <footer className="row">
          <Pager view={view} onTurn={setTurned} />
        </footer>
      )}
    </aside>
  );
}
