import { Button } from 'primereact/button';
import { InputTextarea } from 'primereact/inputtextarea';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { imageUrl } from '../../shared/base64';
import { textIn, type Attachment, type Message } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { CopyButton, IconButton } from '../common/buttons';
import { Disclosure } from '../common/Disclosure';
import { Icon } from '../common/Icon';
import { isComposing } from '../common/keyboard';
import { Plain } from '../common/Result';
import { send } from '../state/turns';
import { Branches } from './Branches';
import { useIsBusy } from '../state/chats';

function Attached({ attachment: { name, text, images = [] } }: { attachment: Attachment }): ReactNode {
  return (
    <>
      {images.map((image, index) => (
        <img key={index} className="attached-image" src={imageUrl(image)} alt={name} />
      ))}
      {(text !== '' || images.length === 0) && (
        <Disclosure className="card" summary={[<Icon key="icon" name="paperclip" />, name]}>
          <Plain text={text} />
        </Disclosure>
      )}
    </>
  );
}

function Editor({ message, onCancel }: { message: Message; onCancel(): void }): ReactNode {
  const [text, setText] = useState(textIn(message.parts));
  const cannot = useIsBusy() || text.trim() === '';
  const submit = (): void => {
    const kept = message.parts.filter(({ type }) => type !== 'text');
    if (!cannot) void send([...kept, { type: 'text', text: text.trim() }], { parentId: message.parentId });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') onCancel();
    else if (event.key === 'Enter' && !event.shiftKey) submit();
    else return;
    event.preventDefault();
  };
  return (
    <div className="composer editor">
      <InputTextarea
        aria-label={t('chat.editedText')}
        dir="auto"
        autoFocus
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="row">
        <span className="hint grow">{t('chat.versionBeforeKept')}</span>
        <Button label={t('common.cancel')} text onClick={onCancel} />
        <Button label={t('chat.askAgain')} disabled={cannot} onClick={submit} />
      </div>
    </div>
  );
}

export function UserMessage({ message }: { message: Message }): ReactNode {
  const [editing, setEditing] = useState(false);
  const article = useRef<HTMLElement>(null);
  const busy = useIsBusy();
  const text = textIn(message.parts);
  return (
    <article
      id={message.id}
      ref={article}
      tabIndex={-1}
      className={editing ? 'message user editing' : 'message user'}
      aria-label={t('chat.you')}
    >
      {message.parts.map((part, index) => part.type === 'attachment' && <Attached key={index} attachment={part} />)}
      {editing && <Editor message={message} onCancel={() => (setEditing(false), article.current?.focus())} />}
      {!editing && text && (
        <p dir="auto" tabIndex={text.length > 600 || text.split('\n').length > 12 ? 0 : undefined}>
          {text}
        </p>
      )}
      {!editing && (
        <div className="message-footer">
          <CopyButton text={text} />
          <IconButton icon="pencil" label={t('common.edit')} disabled={busy} onClick={() => setEditing(true)} />
          <Branches message={message} />
        </div>
      )}
    </article>
  );
}
