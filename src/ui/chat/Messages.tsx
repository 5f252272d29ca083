import { Button } from 'primereact/button';
import { Fragment, memo, useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { Boundary } from '../common/Boundary';
import { liveTurnOf, loadEarlier, loadLater, useChats } from '../state/chats';
import { Reply } from './Reply';
import { TurnStatus } from './TurnStatus';
import { UserMessage } from './UserMessage';
import { ViewStart } from './ViewStart';

/** Loads the next page as it comes near the screen, or when it is pressed. */
function More({ label, load }: { label: string; load(): Promise<void> }): ReactNode {
  const edge = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = edge.current?.closest('.messages');
    if (!box || !edge.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.at(-1)?.isIntersecting) return;
        // The browser keeps the reader's place when messages are added above it, except at the very top.
        box.scrollTop ||= 1;
        void load();
      },
      { root: box, rootMargin: '400px' },
    );
    // A chat that has just opened is still on its way to its end.
    const timer = setTimeout(() => edge.current && observer.observe(edge.current), 200);
    return () => (clearTimeout(timer), observer.disconnect());
  }, [load]);
  return (
    <div ref={edge} className="more">
      <Button label={label} text onClick={() => void load()} />
    </div>
  );
}

const MessageView = memo(function MessageView({ stored, isLast }: { stored: Message; isLast: boolean }): ReactNode {
  const live = useChats((state) => (liveTurnOf(state)?.reply.id === stored.id ? liveTurnOf(state)?.reply : undefined));
  const message = live ? { ...live, branches: stored.branches } : stored;
  return message.role === 'user' ? <UserMessage message={message} /> : <Reply message={message} isLast={isLast} />;
});

export default function Messages(): ReactNode {
  const messages = useChats((state) => state.messages);
  const hasLater = useChats((state) => state.hasLater);
  const target = useChats((state) => state.target);
  const startsAt = useChats(
    (state) => (liveTurnOf(state)?.reply.usage ?? state.messages.findLast(({ usage }) => usage)?.usage)?.startsAt,
  );

  useLayoutEffect(() => {
    const element = target && document.getElementById(target.id);
    if (!element) return;
    if (target.why === 'branch') return element.querySelector<HTMLElement>('.branches')?.focus();
    element.scrollIntoView({ block: element.offsetHeight > innerHeight / 2 ? 'start' : 'center' });
    element.classList.add('found');
    // The search dialog gives the focus back as it closes.
    const timer = setTimeout(() => element.focus({ preventScroll: true }));
    return () => (clearTimeout(timer), element.classList.remove('found'));
  }, [target]);

  return (
    <>
      {messages[0]?.parentId && (
        <More key={messages[0].parentId} label={t('chat.showEarlierMessages')} load={loadEarlier} />
      )}
      {messages.map((message, index) => (
        <Fragment key={message.id}>
          {message.id === startsAt && <ViewStart />}
          <Boundary>
            <MessageView stored={message} isLast={!hasLater && index === messages.length - 1} />
          </Boundary>
        </Fragment>
      ))}
      {hasLater && <More key={`after ${messages.at(-1)?.id}`} label={t('chat.showLaterMessages')} load={loadLater} />}
      <TurnStatus />
    </>
  );
}
