import { lazy, Suspense, useState, type DragEvent, type ReactNode } from 'react';
import { isBundleName } from '../../shared/bundles';
import { t, translated } from '../../shared/i18n';
import { Banner } from '../common/Banner';
import { LinkButton } from '../common/buttons';
import { Icon } from '../common/Icon';
import { Composer } from '../composer/Composer';
import { useFollowEnd } from '../common/use-follow-end';
import { openSettings, useApp } from '../state/app';
import { attachFiles } from '../state/attachments';
import { useChats } from '../state/chats';
import { EmptyChat } from './EmptyChat';

const Messages = lazy(() => import('./Messages'));
const Questions = lazy(() => import('../servers/Questions'));

function Scroller(): ReactNode {
  const hasQuestions = useApp((state) => state.questions.length > 0);
  const isEmpty = useChats((state) => state.messages.length === 0);
  const hasLater = useChats((state) => state.hasLater);
  const target = useChats((state) => state.target);
  const lastId = useChats((state) => state.messages.at(-1)?.id);
  const scroller = useFollowEnd<HTMLDivElement>(target ?? lastId, !target);
  return (
    <div className="messages" ref={scroller} data-goes-on={hasLater || undefined}>
      <div className="column">
        <Suspense>{isEmpty ? <EmptyChat /> : <Messages />}</Suspense>
        <Suspense>{hasQuestions && <Questions />}</Suspense>
      </div>
    </div>
  );
}

export function ChatScreen(): ReactNode {
  const configError = useApp(({ overview }) => translated(overview, 'configError'));
  const [dragging, setDragging] = useState(false);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop')
      void attachFiles([...event.dataTransfer.files].filter(({ name }) => !isBundleName(name)));
  };
  return (
    <div
      className="chat"
      onDragOver={onDrag}
      onDrop={onDrag}
      onDragLeave={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setDragging(false)}
    >
      <Scroller />
      <div className="column composer-area">
        {configError && (
          <Banner actions={<LinkButton label={t('chat.showServers')} onClick={() => openSettings('MCP Manager')} />}>
            {configError}
          </Banner>
        )}
        <Composer />
      </div>
      {dragging && (
        <div className="drop-zone">
          <Icon name="paperclip" />
          {t('chat.dropFilesAttachThem')}
        </div>
      )}
    </div>
  );
}
