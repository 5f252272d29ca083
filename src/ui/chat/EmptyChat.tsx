import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { extensionOf } from '../../shared/file-types';
import { language, t } from '../../shared/i18n';
import { FILES_SERVER } from '../../shared/servers';

import type { FolderListing } from '../../shared/tools';
import { api } from '../api';
import { Icon } from '../common/Icon';
import { useJob } from '../common/use-job';
import { useLoaded } from '../state/use-loaded';
import { useApp } from '../state/app';
import { chooseFolder, currentScope, useFolders, useProject } from '../state/projects';
import { report } from '../state/notices';
import { applyPreset } from '../state/presets';
import { send } from '../state/turns';

const UNTIDY_FILES = 15;

function folderIdeas({ entries }: FolderListing): string[] {
  const files = entries.filter(({ path, kind }) => kind === 'file' && !/(^|\/)\./.test(path)).map(({ path }) => path);
  const readable = files.filter((path) => /^(txt|md|pdf|docx)$/.test(extensionOf(path))).slice(0, 2);
  const isUntidy = files.filter((path) => !path.includes('/')).length >= UNTIDY_FILES;
  return [
    t('chat.folder'),
    ...readable.map((path) => t('chat.whatDoesSay', { path })),
    ...(isUntidy ? [t('chat.sortFilesIntoFolders')] : []),
  ];
}

async function ideasFor(servers: { id: string; bundled: boolean }[]): Promise<string[]> {
  const hasFiles = servers.some(({ id, bundled }) => bundled && id === FILES_SERVER);
  const own = servers.filter(({ bundled }) => !bundled).slice(0, 2);
  const { shortcuts = [] } = own.length > 0 ? await api('shortcuts.list') : {};
  const ideaFor = (id: string): string => {
    const phrases = shortcuts.flatMap(({ server, disabled, phrases: [first = '{'] }) =>
      server === id && !disabled && !/[{[|]/.test(first) ? [first] : [],
    );
    const inLanguage = phrases.find((phrase) => /[áéíóúñ¿]/i.test(phrase) === (language() === 'es'));
    return inLanguage ?? phrases[0] ?? t('chat.whatCanYouDo', { server: id });
  };
  return [
    ...(hasFiles ? folderIdeas(await api('tools.listing', { server: FILES_SERVER, ...currentScope() })) : []),
    ...own.map(({ id }) => ideaFor(id)),
  ];
}

export function EmptyChat(): ReactNode {
  const { settings, overview } = useApp();
  const [project, folders] = [useProject(), useFolders()];
  const job = useJob('send an idea');
  const ready = settings.toolsOn ? overview.servers.filter(({ state }) => state.status === 'ready') : [];
  const { value: ideas = [] } = useLoaded(() => ideasFor(ready), JSON.stringify([ready.map(({ id }) => id), folders]));
  return (
    <div className="empty-chat">
      <div className="mark">
        <Icon name="wrench" />
      </div>
      <h2>{project?.name ?? t('chat.shallWeWork')}</h2>
      {folders.length === 0 && (
        <>
          <p className="hint">{t('chat.giveModelFolder')}</p>
          <Button label={t('common.chooseFolder')} icon="pi pi-folder-open" onClick={() => void chooseFolder()} />
        </>
      )}
      <div className="ideas">
        {[...new Set(ideas)].map((text) => (
          <Button
            outlined
            rounded
            key={text}
            type="button"
            disabled={job.running}
            onClick={() => job.run(() => send([{ type: 'text', text }]).catch(report))}
          >
            {text}
          </Button>
        ))}
        {settings.presets.map((preset) => (
          <Button
            outlined
            rounded
            key={preset.name}
            type="button"
            title={t('chat.useThisPreset')}
            onClick={() => void applyPreset(preset)}
          >
            <Icon name="sliders-h" /> {preset.name}
          </Button>
        ))}
      </div>
    </div>
  );
}
