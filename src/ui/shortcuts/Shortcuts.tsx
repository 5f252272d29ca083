import { Button } from 'primereact/button';

import { Tag } from 'primereact/tag';
import { useState, type ReactNode } from 'react';
import { msgIn, t, translate } from '../../shared/i18n';
import type { Shortcut } from '../../shared/shortcuts';
import { api } from '../api';
import { Banner, ProblemBanner } from '../common/Banner';
import { ConfirmButton, IconButton } from '../common/buttons';
import { useLoaded, useLookAgain } from '../state/use-loaded';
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

  if (problem) return <ProblemBanner problem={problem} />;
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
          label={t('shortcuts.addShortcut')}
          icon="pi pi-plus"
          onClick={() => setEditing({ start: { name: '', phrases: [], tool: '' } })}
        />
        <span className="grow" />
        <Button
          label={t('shortcuts.openShortcutsJson')}
          title={path}
          text
          onClick={() => void api('shortcuts.openFile')}
        />
      </div>
      {problems.length > 0 && <Banner>{msgIn(list, 'problems').map(translate).join('\n')}</Banner>}
      {shortcuts.length === 0 ? (
        <div className="empty-panel">
          <h3>{t('shortcuts.noShortcutsYet')}</h3>
          <p className="hint">{t('shortcuts.shortcutAnswersQuestion')}</p>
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
                      <Tag>{tool}</Tag>
                      {example && <Tag>{t('shortcuts.example')}</Tag>}
                    </div>
                    <div className="hint ellipsis">{phrases[0]}</div>
                  </div>
                  <IconButton
                    icon="pencil"
                    label={t('common.editName', { name })}
                    onClick={() => setEditing({ start: shortcut, previousName: name })}
                  />
                  {!example && (
                    <ConfirmButton
                      label={t('common.removeName', { name })}
                      question={t('common.remove')}
                      onConfirm={() => void api('shortcuts.remove', { name }).then(look)}
                    />
                  )}
                  <Switch
                    label={t('common.use', { name })}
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
