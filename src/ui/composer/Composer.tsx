import { Button } from 'primereact/button';
import { InputTextarea } from 'primereact/inputtextarea';
import {
  lazy,
  Suspense,
  useEffect,
  useRef,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import type { Attachment, Part } from '../../shared/chat';
import { t } from '../../shared/i18n';
import type { PromptItem } from '../../shared/servers';
import { api } from '../api';
import { IconButton } from '../common/buttons';
import { Icon } from '../common/Icon';
import { isComposing } from '../common/keyboard';
import { openDialog, useApp } from '../state/app';
import { attachFiles, pickFiles, useAttaching, useReading } from '../state/attachments';
import { liveTurnOf, useChats, useIsBusy } from '../state/chats';
import { attacher, clearSent, useDraft } from '../state/drafts';
import { headStart } from '../state/engine';
import { shortName, useIsRemote, useModel, useModelInfo } from '../state/models';
import { send } from '../state/turns';
import { Attachments } from './Attachments';
import { ContextMeter } from './ContextMeter';
import { OfferingList, TRIGGER, useOfferings, type Offering } from './Offerings';

const ModelPicker = lazy(() => import('../models/ModelPicker'));
const PromptForm = lazy(() => import('./PromptForm'));

/** Text copied from a word processor or a spreadsheet comes with a picture of itself, which nobody wants. */
function onPaste(event: ClipboardEvent): void {
  const { files, types } = event.clipboardData;
  if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return;
  event.preventDefault();
  void attachFiles([...files]);
}

export function Composer(): ReactNode {
  const draft = useDraft();
  const [prompt, setPrompt] = useState<PromptItem>();
  /** The highlighted offering, or -1 when the list was dismissed. */
  const [active, setActive] = useState(0);
  const input = useRef<HTMLTextAreaElement>(null);
  const sending = useRef(false);
  const isReading = useReading().length > 0;
  const running = useIsBusy();
  const hasOptions = useChats((state) => Object.keys(state.open.options ?? {}).length > 0);
  const visit = useChats((state) => state.visit);
  // They are looked for after the first frame, which then needn't load their picker.
  const areModelsKnown = useApp((state) => state.ollama !== undefined);
  const model = useModel();
  const info = useModelInfo();
  const remote = useIsRemote(model) || info?.remote;
  const matching = useOfferings(draft.text);
  const offerings = active < 0 ? [] : matching;
  const stop = (): void => liveTurnOf(useChats.getState())?.stop();

  useEffect(() => void (useChats.getState().target || input.current?.focus()), [visit]);
  useEffect(() => {
    // What had the focus may have gone as a turn began or ended. Someone who is busy elsewhere is left there.
    const { activeElement, body } = document;
    if ((activeElement === body || activeElement?.matches('.send, :disabled')) && !useApp.getState().dialog)
      input.current?.focus();
  }, [running]);

  /** The draft is cleared only once the message is stored. */
  const submit = async (text = draft.text, extra: Part[] = []): Promise<void> => {
    const parts: Part[] = [
      ...draft.attachments,
      ...extra,
      ...(text.trim() ? [{ type: 'text' as const, text: text.trim() }] : []),
    ];
    if (running || isReading || sending.current || parts.length === 0) return;
    sending.current = true;
    await send(parts).finally(() => (sending.current = false));
    if (useChats.getState().visit === visit) clearSent({ text, attachments: draft.attachments });
    useAttaching.setState({ problems: [] });
  };
  const runPrompt = (result?: Attachment): void => {
    setPrompt(undefined);
    if (!result) return;
    const images = result.images?.length ? [{ ...result, text: '' }] : [];
    const chats = useChats.getState();
    if (chats.visit === visit && !liveTurnOf(chats) && !isReading) return void submit(result.text, images);
    // It can't be sent now, so it waits in the draft.
    useDraft.setState(({ text, attachments }) => ({
      text: text + result.text,
      attachments: [...attachments, ...images],
    }));
  };
  const pick = async (item: Offering): Promise<void> => {
    if ('isSkill' in item) return useDraft.setState({ text: `/${item.name} ` });
    useDraft.setState({ text: draft.text.replace(TRIGGER, '') });
    if ('uri' in item) await attacher()(await api('servers.readResource', item));
    else if (item.arguments.length > 0) setPrompt(item);
    else runPrompt(await api('servers.getPrompt', { server: item.server, name: item.name, values: {} }));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const offering = offerings[active];
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (offering && move) setActive((active + move + offerings.length) % offerings.length);
    else if (offering && (event.key === 'Enter' || event.key === 'Tab')) void pick(offering);
    else if (offering && event.key === 'Escape') setActive(-1);
    else if (event.key === 'Escape' && running) stop();
    else if (event.key === 'Enter' && !event.shiftKey) void submit();
    else return;
    event.preventDefault();
  };

  return (
    <>
      <Suspense>{prompt && <PromptForm prompt={prompt} onDone={runPrompt} />}</Suspense>
      <div className="composer">
        {offerings.length > 0 && <OfferingList items={offerings} active={active} onPick={(item) => void pick(item)} />}
        <Attachments
          blindModel={model && info && !info.capabilities.includes('vision') ? shortName(model.name) : undefined}
        />
        <InputTextarea
          id="composer"
          ref={input}
          aria-label={t('composer.message')}
          aria-controls={offerings.length > 0 ? 'offerings' : undefined}
          aria-activedescendant={offerings.length > 0 ? `offering-${active}` : undefined}
          aria-describedby={remote ? 'remote-note' : undefined}
          placeholder={t('composer.askAnything')}
          dir="auto"
          value={draft.text}
          onChange={(event) => (useDraft.setState({ text: event.target.value }), setActive(0), headStart())}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="row composer-bar">
          <input
            id="attach"
            type="file"
            multiple
            hidden
            onChange={({ target }) => (void attachFiles([...(target.files ?? [])]), (target.value = ''))}
          />
          <IconButton icon="paperclip" label={t('composer.attachFiles')} onClick={pickFiles} />
          <IconButton
            icon="sliders-h"
            label={t('common.chatOptions')}
            data-set={hasOptions || undefined}
            onClick={() => openDialog('options')}
          />
          <Suspense>{areModelsKnown && <ModelPicker info={info} />}</Suspense>
          <span className="grow" />
          {info && <ContextMeter limit={info.contextLength} draft={draft} />}
          <Button
            rounded
            className="send"
            icon={running ? 'pi pi-stop' : 'pi pi-arrow-up'}
            aria-label={running ? t('composer.stop') : t('composer.send')}
            title={running ? t('composer.stopEsc') : t('composer.sendEnter')}
            disabled={!running && (isReading || (draft.text.trim() === '' && draft.attachments.length === 0))}
            onClick={() => (running ? stop() : void submit())}
          />
        </div>
      </div>
      {remote && (
        <div id="remote-note" className="remote-note">
          <Icon name="cloud" /> {t('composer.modelNotComputer')}
        </div>
      )}
    </>
  );
}
