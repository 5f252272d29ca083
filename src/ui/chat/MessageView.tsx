import { memo, type ReactNode } from 'react';
import { changesIn, textIn, type Message, type Part } from '../../shared/chat';
import { CopyButton, Disclosure, Icon } from '../common/controls';
import { Plain } from '../common/Result';
import { Ending } from './Ending';
import { Markdown } from './Markdown';
import { ToolRow } from './ToolRow';

function PartView({ part, streaming }: { part: Part; streaming: boolean }): ReactNode {
  switch (part.type) {
    case 'text':
      return <Markdown text={part.text} streaming={streaming} />;
    case 'thinking':
      if (part.text.trim() === '') return null;
      return (
        <Disclosure
          className="thinking"
          summary={<span className={streaming ? 'pulse' : ''}>{streaming ? 'Thinking…' : 'Thinking'}</span>}
        >
          {part.text.trim()}
        </Disclosure>
      );
    case 'notice':
      return (
        <div className="notice">
          <Icon name="info-circle" /> {part.text}
        </div>
      );
    case 'tool':
      return <ToolRow call={part} />;
    case 'attachment':
      return (
        <Disclosure className="card" summary={[<Icon key="icon" name="paperclip" />, part.name]}>
          <Plain text={part.text} />
        </Disclosure>
      );
  }
}

function Changes({ parts }: { parts: Part[] }): ReactNode {
  const changes = changesIn(parts);
  if (changes.length === 0) return null;
  return (
    <ul className="changes" aria-label="What this turn changed">
      {changes.map(({ id, made, verdict, text }) => (
        <li key={id} className={made ? 'made' : 'not-made'}>
          <strong>{verdict}</strong> {text}
        </li>
      ))}
    </ul>
  );
}

export const MessageView = memo(function MessageView({
  message,
  isLast,
}: {
  message: Message;
  isLast: boolean;
}): ReactNode {
  const { parts, state, role } = message;
  if (role === 'user') {
    return (
      <article className="message user" aria-label="You">
        {parts.map((part, index) =>
          part.type === 'text' ? (
            <p key={index} dir="auto">
              {part.text}
            </p>
          ) : (
            <PartView key={index} part={part} streaming={false} />
          ),
        )}
      </article>
    );
  }
  const running = state === 'running';
  return (
    <article className="message assistant" aria-label="Reply" aria-busy={running}>
      {parts.map((part, index) => (
        <PartView
          key={part.type === 'tool' ? part.id : index}
          part={part}
          streaming={running && index === parts.length - 1}
        />
      ))}
      {!running && <Changes parts={parts} />}
      {!running && <Ending message={message} isLast={isLast} />}
      {!running && textIn(parts) && (
        <div className="message-footer">
          <CopyButton text={textIn(parts)} label="Copy the reply" />
          {message.model?.name}
        </div>
      )}
    </article>
  );
});
