import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { api } from '../api';
import { Icon } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { chooseFolder, useApp } from '../state/app';
import { send } from '../state/turns';

export function EmptyChat(): ReactNode {
  const { settings, overview } = useApp();
  const ready = settings.toolsOn ? overview.servers.filter(({ state }) => state.status === 'ready') : [];
  const files = ready.find(({ bundled }) => bundled);
  const { value: listing } = useLoaded(
    async () => files && api('tools.listing', { server: files.id }),
    `${files?.id} ${settings.folders.join()}`,
  );
  const readable =
    listing?.entries.filter(({ path, kind }) => kind === 'file' && /(^|\/)[^./][^/]*\.(txt|md|csv)$/i.test(path)) ?? [];
  const ideas = [
    ...(files ? ['What is in this folder?', ...readable.slice(0, 2).map(({ path }) => `What does ${path} say?`)] : []),
    ...ready
      .filter(({ bundled }) => !bundled)
      .slice(0, 2)
      .map(({ id }) => `What can you do with ${id}?`),
  ];
  return (
    <div className="empty-chat">
      <div className="mark">
        <Icon name="wrench" />
      </div>
      <h2>What shall we work on?</h2>
      {settings.folders.length === 0 && (
        <>
          <p className="hint">
            Give the model a folder, and it can read and organise the files in it. It asks before it changes anything.
          </p>
          <Button label="Choose a folder" icon="pi pi-folder-open" onClick={() => void chooseFolder()} />
        </>
      )}
      <div className="ideas">
        {ideas.map((text) => (
          <button key={text} type="button" onClick={() => void send([{ type: 'text', text }])}>
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
