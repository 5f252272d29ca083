import { Button } from 'primereact/button';
import { Fragment, type ReactNode } from 'react';
import { Banner } from '../common/controls';
import { useFollowEnd } from '../common/hooks';
import { openSettings, useApp } from '../state/app';
import { liveTurnOf, loadEarlier, useChats } from '../state/chats';
import { Composer } from './Composer';
import { EmptyChat } from './EmptyChat';
import { MessageView } from './MessageView';
import { Questions } from './Questions';
import { TurnStatus } from './TurnStatus';

function Messages(): ReactNode {
  const stored = useChats((state) => state.messages);
  const live = useChats(liveTurnOf);
  const messages = stored.map((message) => (message.id === live?.reply.id ? live.reply : message));
  const startsAt = messages.findLast((message) => message.usage)?.usage?.startsAt;
  if (messages.length === 0) return <EmptyChat />;
  return (
    <>
      {messages[0]?.parentId && <Button label="Show earlier messages" text onClick={() => void loadEarlier()} />}
      {messages.map((message, index) => (
        <Fragment key={message.id}>
          {message.id === startsAt && (
            <div className="view-start">
              The model's view starts here. Earlier messages no longer fit its context window.
            </div>
          )}
          <MessageView message={message} isLast={index === messages.length - 1} />
        </Fragment>
      ))}
      {live && <TurnStatus turn={live} />}
    </>
  );
}

export function ChatScreen(): ReactNode {
  const configError = useApp((state) => state.overview.configError);
  const scroller = useFollowEnd<HTMLDivElement>(useChats((state) => state.messages.at(-1)?.id));
  return (
    <>
      <div className="messages" ref={scroller}>
        <div className="column">
          <Messages />
          <Questions />
        </div>
      </div>
      <div className="column composer-area">
        {configError && (
          <Banner actions={<Button label="Show the servers" outlined onClick={() => openSettings('MCP Manager')} />}>
            {configError}
          </Banner>
        )}
        <Composer />
      </div>
    </>
  );
}
