import { Button } from 'primereact/button';

import { useState, type ReactNode } from 'react';
import { t, told } from '../../shared/i18n';
import type { Shortcut } from '../../shared/shortcuts';
import { api } from '../api';
import { Banner, ConfirmButton, IconButton } from '../common/controls';
import { useLoaded, useLookAgain } from '../common/use-loaded';
import { Switch } from '../common/Toggle';
import { useApp } from '../state/app';
import { ShortcutForm } from './ShortcutForm';
import { Tester } from './Tester';

export function Shortcuts(): ReactNode {
  const [editing, setEditing] = useState<{ start: Shortcut; previousName?: string } | undefined>(() => {
    const start = useApp.getState().newShortcut;
    return start && { start };
  });
  const [looks, look] = useLookAgain();
  const { value: list, problem } = useLoaded(() => api('shortcuts.list'), looks);

  if (problem) return <Banner>{problem.message}</Banner>;
  if (!list) return null;
  const { shortcuts, problems, path } = list;
  if (editing) {
    const done = (): void => (useApp.setState({ newShortcut: undefined }), setEditing(undefined), look());
    return (
      <ShortcutForm {...editing} others={shortcuts.filter(({ name }) => name !== editing.previousName)} onDone={done} />
    );
  }
  return (
    <div className="stack">
      <div className="row">
        <Button
          label={t('Add a shortcut')}
          icon="pi pi-plus"
          onClick={() => setEditing({ start: { name: '', phrases: [], tool: '' } })}
        />
        <span className="grow" />
        <Button label={t('Open shortcuts.json')} title={path} text onClick={() => void api('shortcuts.openFile')} />
      </div>
      {problems.length > 0 && <Banner>{problems.map((problem) => told(problem)).join('\n')}</Banner>}
      {shortcuts.length === 0 ? (
        <div className="empty-panel">
          <h3>{t('No shortcuts yet')}</h3>
          <p className="hint">
            {t(
              'A shortcut answers a question that you ask often with one tool call, at once and without a model. Add one here, or open a finished call in a chat and save it.',
            )}
          </p>
        </div>
      ) : (
        <>
          <Tester shortcuts={shortcuts} />
          <ul className="items card">
            {shortcuts.map(({ example, ...shortcut }) => {
              const { name, phrases, tool, disabled } = shortcut;
              return (
                <li key={name} className="row">
                  <div className="grow">
                    <div className="row">
                      <strong className="ellipsis">{name}</strong>
                      <span className="tag">{tool}</span>
                      {example && <span className="tag">{t('example')}</span>}
                    </div>
                    <div className="hint ellipsis">{phrases[0]}</div>
                  </div>
                  <IconButton
                    icon="pencil"
                    label={t('Edit {{name}}', { name })}
                    onClick={() => setEditing({ start: shortcut, previousName: name })}
                  />
                  {!example && (
                    <ConfirmButton
                      label={t('Remove {{name}}', { name })}
                      question={t('Remove?')}
                      onConfirm={() => void api('shortcuts.remove', { name }).then(look)}
                    />
                  )}
                  <Switch
                    label={t('Use {{name}}', { name })}
                    checked={!disabled}
                    onChange={(on) =>
                      void api('shortcuts.save', {
                        shortcut: { ...shortcut, disabled: !on || undefined },
                        previousName: name,
                      }).then(look)
                    }
                  />
                </li>
              );
            })}
          </ul>
        </>
      )}
    </div>
  );
}
