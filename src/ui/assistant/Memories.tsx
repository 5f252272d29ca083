import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { Paginator } from 'primereact/paginator';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { MAX_MEMORY_CHARS, type Memory, type MemoryDraft } from '../../shared/knowledge';
import { escapeLine } from '../../shared/markdown';
import { fold } from '../../shared/text';
import { api } from '../api';
import { ConfirmButton, IconButton } from '../common/buttons';
import { Select } from '../common/Select';
import { useLoaded, useLookAgain } from '../state/use-loaded';
import { Choice } from '../settings/Choice';
import { currentProject } from '../state/projects';
import { Entry, Form, useProjectOptions } from './form-parts';

const PAGE = 20;

function MemoryForm({ start, onDone }: { start: MemoryDraft; onDone(): void }): ReactNode {
  const [draft, setDraft] = useState(start);
  const places = useProjectOptions(t('assistant.everywhere'));
  return (
    <li className="card">
      <Form onSubmit={() => api('memory.save', draft).then(onDone)} onCancel={onDone}>
        <div className="row">
          <InputText
            className="grow"
            aria-label={t('assistant.fact')}
            dir="auto"
            autoFocus
            maxLength={MAX_MEMORY_CHARS}
            value={draft.text}
            onChange={({ target }) => setDraft({ ...draft, text: target.value })}
          />
          <Select
            label={t('assistant.whereItHolds')}
            value={draft.projectId ?? ''}
            options={places}
            onChange={(id) => setDraft({ ...draft, projectId: id || undefined })}
          />
        </div>
      </Form>
    </li>
  );
}

function exportAll(all: Memory[], places: Map<string, string>): Promise<unknown> {
  const sections = [...places].flatMap(([id, name]) => {
    const lines = all.filter(({ projectId = '' }) => projectId === id).map(({ text }) => `- ${escapeLine(text)}`);
    return lines.length > 0 ? `## ${escapeLine(name)}\n\n${lines.join('\n')}\n` : [];
  });
  return api('app.saveAs', { title: t('common.memory'), markdown: sections.join('\n'), format: 'md' });
}

export function Memories(): ReactNode {
  const [key, lookAgain] = useLookAgain();
  const { value: all = [] } = useLoaded(() => api('memory.list'), key);
  const places = new Map(useProjectOptions(t('assistant.everywhere')));
  const [editing, setEditing] = useState<MemoryDraft>();
  const [filter, setFilter] = useState('');
  const [first, setFirst] = useState(0);
  const matching = all.filter(({ text }) => fold(text).includes(fold(filter)));
  const start = first < matching.length ? first : 0;
  const form = editing && (
    <MemoryForm key={editing.id ?? ''} start={editing} onDone={() => (setEditing(undefined), lookAgain())} />
  );
  return (
    <div className="stack">
      <Choice
        name="memory"
        label={t('assistant.rememberITellModel')}
        hint={t('assistant.eachFactShown')}
        options={[
          ['projects', t('assistant.inProjects')],
          ['everywhere', t('assistant.inEveryChat')],
          ['off', t('common.off')],
        ]}
      />
      <div className="row">
        <InputText
          className="grow"
          type="search"
          aria-label={t('assistant.filterFacts')}
          placeholder={t('assistant.filterFacts')}
          value={filter}
          onChange={({ target }) => (setFilter(target.value), setFirst(0))}
        />
        <Button
          label={t('assistant.export')}
          outlined
          disabled={all.length === 0}
          onClick={() => void exportAll(all, places)}
        />
        <Button
          label={t('assistant.addFact')}
          onClick={() => setEditing({ text: '', projectId: currentProject()?.id })}
        />
      </div>
      {matching.length === 0 && !editing && (
        <p className="hint">{all.length > 0 ? t('assistant.noFactMatches') : t('assistant.nothingRememberedYet')}</p>
      )}
      <ul className="entries">
        {!editing?.id && form}
        {matching.slice(start, start + PAGE).map(({ id, text, projectId }) =>
          id === editing?.id ? (
            form
          ) : (
            <Entry key={id} title={text} hint={places.get(projectId ?? '')}>
              <IconButton icon="pencil" label={t('common.edit')} onClick={() => setEditing({ id, text, projectId })} />
              <ConfirmButton
                label={t('common.forget')}
                question={t('assistant.forgetIt')}
                onConfirm={() => void api('memory.remove', { id }).then(lookAgain)}
              />
            </Entry>
          ),
        )}
      </ul>
      {matching.length > PAGE && (
        <Paginator
          first={start}
          rows={PAGE}
          totalRecords={matching.length}
          onPageChange={(page) => setFirst(page.first)}
        />
      )}
    </div>
  );
}
