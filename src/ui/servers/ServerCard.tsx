import { Button } from 'primereact/button';

import { InputText } from 'primereact/inputtext';
import { Tag } from 'primereact/tag';
import { useState, type FormEvent, type ReactNode } from 'react';
import { bundleKeyOf } from '../../shared/bundles';
import { t, translate, translated } from '../../shared/i18n';
import {
  describeState,
  launchLine,
  referencesIn,
  type InputRequest,
  type ServerDraft,
  type ServerView,
} from '../../shared/servers';

import { WEB_SERVER } from '../../shared/web';
import { api } from '../api';
import { Banner } from '../common/Banner';
import { ConfirmButton, IconButton } from '../common/buttons';
import { Field } from '../common/Field';
import { Switch } from '../common/Toggle';
import { ServerLog } from './ServerLog';
import { ToolList } from './ToolList';
import { currentScope, useFolders } from '../state/projects';

type Panel = 'tools' | 'log' | 'values';

function Inputs({ id, inputs }: { id: string; inputs: InputRequest[] }): ReactNode {
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    void api('servers.provide', {
      id,
      values: Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>,
    });
  };
  return (
    <form className="stack" onSubmit={submit}>
      {inputs.map(({ key, description }) => (
        <Field key={key} label={description}>
          {(fieldId) => <InputText id={fieldId} name={key} type="password" required />}
        </Field>
      ))}
      <div className="row">
        <Button type="submit" label={t('common.saveAndStart')} />
      </div>
    </form>
  );
}

/** What the server's state asks of the user. */
function Attention({ server: { id, state, entry } }: { server: ServerView }): ReactNode {
  const retry = (
    <Button
      label={state.status === 'signing-in' ? t('common.cancel') : t('common.retry')}
      outlined
      onClick={() => void api('servers.restart', { ...currentScope(), id })}
    />
  );
  switch (state.status) {
    case 'failed':
      return (
        <Banner actions={entry && retry}>
          {translated(state, 'cause')}
          {state.stderr.length > 0 && <pre>{state.stderr.join('\n')}</pre>}
        </Banner>
      );
    case 'restarting':
    case 'unsupported':
      return <Banner tone="info">{translated(state, 'cause')}</Banner>;
    case 'needs-sign-in':
      return (
        <Banner
          tone="info"
          actions={<Button label={t('servers.signIn')} onClick={() => void api('servers.signIn', { id })} />}
        >
          {t('servers.needsPermission')}
        </Banner>
      );
    case 'signing-in':
      return (
        <Banner tone="info" actions={retry}>
          {t('servers.finishSigningYourBrowser')}
        </Banner>
      );
    case 'needs-input':
      return <Inputs id={id} inputs={state.inputs} />;
    default:
      return null;
  }
}

export function ServerCard({ server, onEdit }: { server: ServerView; onEdit(draft: ServerDraft): void }): ReactNode {
  const { id, entry, state, bundled, name, version, toolCount } = server;
  const folders = useFolders();
  const [open, setOpen] = useState<Panel>();
  const ready = state.status === 'ready';
  const opener = (panel: Panel, label: string): ReactNode => (
    <Button
      text
      size="small"
      label={label}
      icon={open === panel ? 'pi pi-chevron-up' : 'pi pi-chevron-down'}
      iconPos="right"
      aria-expanded={open === panel}
      onClick={() => setOpen(open === panel ? undefined : panel)}
    />
  );
  const inputs = state.status === 'needs-input' ? [] : referencesIn(entry).filter((key) => key.startsWith('input:'));
  const changeable = [...new Set(inputs)].map((key) => ({ key, description: key.replace(/^.*[:/]/, '') }));
  const line = bundled
    ? server.name !== WEB_SERVER && folders.join(', ')
    : entry && !bundleKeyOf(entry) && launchLine(entry);
  return (
    <section className="card server stack tight" aria-label={id}>
      <div className="row">
        <h3 className="ellipsis">{id}</h3>
        {(bundled || entry?.trusted) && <Tag>{bundled ? t('servers.builtIn') : t('servers.trusted')}</Tag>}
        {bundleKeyOf(entry) && <Tag>{t('servers.bundleTag')}</Tag>}
        {entry && 'dev' in entry && entry.dev && <Tag>{t('servers.development')}</Tag>}
        <span className={`dot ${state.status}`} />
        <span className="hint grow" role="status">
          {translate(describeState(state))}
        </span>
        {entry && !entry.disabled && (
          <IconButton
            icon="refresh"
            label={t('servers.restart', { name: id })}
            onClick={() => void api('servers.restart', { ...currentScope(), id })}
          />
        )}
        {entry && !bundled && (
          <IconButton icon="pencil" label={t('common.editName', { name: id })} onClick={() => onEdit({ id, entry })} />
        )}
        {!bundled && (
          <ConfirmButton
            label={t('common.removeName', { name: id })}
            question={t('common.remove')}
            onConfirm={() => void api('servers.remove', { id })}
          />
        )}
        {entry && !bundled && (
          <Switch
            label={t('common.runName', { name: id })}
            checked={!entry.disabled}
            onChange={(enabled) => void api('servers.setEnabled', { id, enabled })}
          />
        )}
      </div>
      {line && (
        <div className="hint mono ellipsis" title={line}>
          {line}
        </div>
      )}
      <Attention server={server} />
      {entry && (
        <div className="row">
          {ready && opener('tools', t('servers.tools', { count: toolCount }))}
          {opener('log', t('servers.log'))}
          {changeable.length > 0 && opener('values', t('servers.changeKeys'))}
          <span className="grow" />
          {ready && state.signedIn && (
            <Button label={t('servers.signOut')} text onClick={() => void api('servers.signOut', { id })} />
          )}
          {ready && <span className="hint">{`${name} ${version}`}</span>}
        </div>
      )}
      {open === 'tools' && ready && <ToolList server={id} />}
      {open === 'values' && changeable.length > 0 && <Inputs id={id} inputs={changeable} />}
      {open === 'log' && <ServerLog server={id} />}
    </section>
  );
}
