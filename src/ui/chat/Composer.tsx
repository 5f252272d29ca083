import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Attachment, Part } from '../../shared/chat';
import type { PromptItem } from '../../shared/servers';
import { api } from '../api';
import { Icon, IconButton } from '../common/controls';
import { ModelPicker, useModelInfo } from '../models/ModelPicker';
import { liveTurnOf, useChats } from '../state/chats';
import { headStart, send } from '../state/turns';
import { ContextMeter } from './ContextMeter';
import { OfferingList, PromptForm, TRIGGER, useOfferings, type Offering } from './Offerings';

/** Kept outside the component, which gives way to the first-run screen when Ollama goes away. */
const useDraft = create(() => '');
const setDraft = useDraft.setState;

export function Composer(): ReactNode {
  const draft = useDraft();
  const [attachments, setAttachments] = useState<Attachment[]>([]);
  const [prompt, setPrompt] = useState<PromptItem>();
  /** The highlighted offering, or -1 when the list was dismissed. */
  const [active, setActive] = useState(0);
  const input = useRef<HTMLTextAreaElement>(null);
  const sending = useRef(false);
  const stop = useChats((state) => liveTurnOf(state)?.stop);
  const visit = useChats((state) => state.visit);
  const info = useModelInfo();
  const matching = useOfferings(draft);
  const offerings = active < 0 ? [] : matching;
  useEffect(() => input.current?.focus(), [visit, stop]);

  /** The draft is cleared only once the message is stored. */
  const submit = async (text: string, extra: Part[] = []): Promise<void> => {
    if (stop || sending.current || text.trim() === '') return;
    sending.current = true;
    await send([...attachments, ...extra, { type: 'text', text: text.trim() }]).finally(
      () => (sending.current = false),
    );
    setDraft((current) => (current.startsWith(text) ? current.slice(text.length) : current));
    setAttachments([]);
  };
  const runPrompt = (result?: Attachment): void => {
    setPrompt(undefined);
    if (result) void submit(result.text, result.images?.length ? [{ ...result, text: '' }] : []);
  };
  const pick = async (item: Offering): Promise<void> => {
    setDraft(draft.replace(TRIGGER, ''));
    if ('uri' in item) {
      const attachment = await api('servers.readResource', item);
      setAttachments((others) => [...others, attachment]);
    } else if (item.arguments.length > 0) setPrompt(item);
    else runPrompt(await api('servers.getPrompt', { server: item.server, name: item.name, values: {} }));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const offering = offerings[active];
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (offering && move) setActive((active + move + offerings.length) % offerings.length);
    else if (offering && (event.key === 'Enter' || event.key === 'Tab')) void pick(offering);
    else if (offering && event.key === 'Escape') setActive(-1);
    else if (event.key === 'Escape' && stop) stop();
    else if (event.key === 'Enter' && !event.shiftKey) void submit(draft);
    else return;
    event.preventDefault();
  };

  return (
    <>
      {prompt && <PromptForm prompt={prompt} onDone={runPrompt} />}
      <div className="composer">
        {offerings.length > 0 && <OfferingList items={offerings} active={active} onPick={(item) => void pick(item)} />}
        {attachments.length > 0 && (
          <div className="row wrap">
            {attachments.map((attachment, index) => (
              <span key={index} className="chip">
                <Icon name="paperclip" />
                <span className="ellipsis">{attachment.name}</span>
                <IconButton
                  icon="times"
                  label={`Remove ${attachment.name}`}
                  onClick={() => setAttachments(attachments.toSpliced(index, 1))}
                />
              </span>
            ))}
          </div>
        )}
        <textarea
          ref={input}
          aria-label="Message"
          aria-controls={offerings.length > 0 ? 'offerings' : undefined}
          aria-activedescendant={offerings.length > 0 ? `offering-${active}` : undefined}
          placeholder="Ask anything"
          dir="auto"
          value={draft}
          onChange={(event) => (setDraft(event.target.value), setActive(0), headStart())}
          onKeyDown={onKeyDown}
        />
        <div className="row">
          <ModelPicker info={info} />
          <span className="grow" />
          {info && <ContextMeter limit={info.contextLength} draft={draft} attachments={attachments} />}
          <button
            type="button"
            className="send"
            aria-label={stop ? 'Stop' : 'Send'}
            title={stop ? 'Stop (Esc)' : 'Send (Enter)'}
            disabled={!stop && draft.trim() === ''}
            onClick={() => (stop ? stop() : void submit(draft))}
          >
            {stop ? <span className="square" /> : <Icon name="arrow-up" />}
          </button>
        </div>
      </div>
    </>
  );
}
