import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import type { ToolPart } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { Banner } from '../common/Banner';
import { openSettings, useApp } from '../state/app';
import { TryTool } from './TryTool';

interface Props {
  call: Pick<ToolPart, 'server' | 'name' | 'arguments'>;
  /** The message that led to the call, where that is known. */
  question?(): Promise<string>;
}

/** What can be done with a finished call: run it again with other arguments, or make a shortcut of it. */
export function CallActions({ call, question }: Props): ReactNode {
  const [replaying, setReplaying] = useState(false);
  const tool = useApp((state) => state.tools.find(({ server, name }) => server === call.server && name === call.name));
  const saveAsShortcut = async (): Promise<void> => {
    const { shortcutFrom } = await import('../../ai/shortcuts');
    openSettings('Shortcuts', shortcutFrom((await question?.()) ?? '', call));
  };
  if (replaying && tool) return <TryTool tool={tool} initial={call.arguments} />;
  if (replaying) return <Banner tone="info">{t('servers.toolGone', { server: call.server })}</Banner>;
  return (
    <div className="row wrap">
      <Button label={t('servers.editAndReplay')} icon="pi pi-replay" text onClick={() => setReplaying(true)} />
      <Button label={t('servers.saveAsShortcut')} icon="pi pi-bolt" text onClick={() => void saveAsShortcut()} />
    </div>
  );
}
