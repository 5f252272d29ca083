/** Runs turns. They live outside React, so that they go on whatever is on screen. */
import {
  applyEvent,
  textIn,
  type Approval,
  type Message,
  type Part,
  type TurnEvent,
  type TurnStart,
} from '../../shared/chat';
import { abortable } from '../../shared/async';
import { cancelled, problemOf } from '../../shared/errors';
import { t } from '../../shared/i18n';
import { OLLAMA, type ModelRef } from '../../shared/models';
import { clip } from '../../shared/text';
import { api } from '../api';

import { MESSAGE_PAGE, openChat, refreshChats, showTurn, useChats, type LiveTurn } from './chats';
import { moveDraft } from './drafts';
import { approvals, engine, inputFor } from './engine';
import { currentModel, refOf } from './models';
import { announce, inform, report } from './notices';
import { refreshOllama, seekOllama } from './ollama';
import { addToTimeline, beginTimeline } from './timeline';

/** Events are drawn and sent for saving in batches, so that a fast model can't swamp the window. */
const BATCH_MS = 40;
/** More replies than anyone asks for in a row with Retry and Continue. */
const EXCHANGE_MESSAGES = 200;

interface SendOptions {
  /** Starts a branch after this message, or with `null` at the chat's start. */
  parentId?: string | null;
  model?: ModelRef;
  skipShortcuts?: boolean;
}

/** The turns that this window runs, by chat. */
const running = new Map<string, AbortController>();

window.electron.on('order', ({ chatId, answer }) =>
  answer ? approvals.get(answer.callId)?.(answer.approval) : running.get(chatId)?.abort(),
);

/** For a call in the open chat, whichever window runs its turn. */
export function answerApproval(callId: string, approval: Approval): void {
  const { id: chatId } = useChats.getState().open;
  const resolve = approvals.get(callId);
  if (resolve) resolve(approval);
  else if (chatId) void api('turns.order', { chatId, answer: { callId, approval } });
}

async function run({ chat, question, reply: empty }: TurnStart, skipShortcuts?: boolean): Promise<void> {
  const { id, model, parentId } = empty;
  const control = new AbortController();
  let live: LiveTurn = { reply: empty, quietSince: Date.now(), stop: () => control.abort() };
  const batch: TurnEvent[] = [];
  let timer: number | undefined;
  const flush = async (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    const saved = api('turns.record', { id, events: batch.splice(0) }).catch(report);
    // The chat takes its next message only when this ending is stored.
    if (live.reply.state !== 'running') await saved;
    showTurn(chat.id, live);
  };
  running.set(chat.id, control);
  showTurn(chat.id, live);
  beginTimeline(id, question ? textIn(question.parts) : t('chat.continued'), model?.name ?? '');
  // Just after launch, Ollama may still be starting.
  const ollamaReady = model?.endpoint === OLLAMA && abortable(seekOllama(), control.signal).catch(() => undefined);
  const events = await Promise.all([
    engine(chat),
    inputFor(chat, model, control.signal, parentId ?? undefined),
    ollamaReady,
  ]).then(
    ([service, input]) =>
      service.run({ ...input, turnId: id, skipShortcuts, trace: (trace) => addToTimeline(id, trace) }),
    (error: unknown): TurnEvent[] => [{ type: 'done', reason: 'error', text: '', error: problemOf(error) }],
  );
  for await (const event of events) {
    live = {
      ...live,
      reply: applyEvent(live.reply, event),
      ...(event.type !== 'context' && { quietSince: Date.now() }),
      ...(event.type === 'step' && { step: event }),
    };
    addToTimeline(id, event);
    batch.push(event);
    if (event.type === 'tool' && event.status.state !== 'awaiting-approval') approvals.delete(event.id);
    if (event.type === 'done') running.delete(chat.id);
    if (event.type === 'tool' && event.status.state === 'awaiting-approval' && useChats.getState().open.id !== chat.id)
      inform(t('common.needsYourApproval', { title: clip(chat.title, 40) }), {
        label: t('common.show'),
        run: () => void openChat(chat.id),
      });
    if (event.type === 'done' || event.type === 'tool') await flush();
    else timer ??= window.setTimeout(() => void flush(), BATCH_MS);
  }
  const { state, error } = live.reply;
  if (useChats.getState().open.id !== chat.id) announce(t('chat.replyAnotherChatEnded'));
  else if (!error) announce(state === 'answered' ? t('chat.replyComplete') : t('chat.replyStopped'));
  if (error && model?.endpoint === OLLAMA) await refreshOllama();
}

/** Stores the message and starts its turn. With no parts, the model goes on from where the chat or branch ends. */
export async function send(parts: Part[], { parentId, model: other, skipShortcuts }: SendOptions = {}): Promise<void> {
  const { open, visit } = useChats.getState();
  let model = other ?? currentModel();
  if (!model) {
    await seekOllama();
    // Meanwhile the user may have left.
    const state = useChats.getState();
    if (state.visit !== visit) throw cancelled();
    model = currentModel();
  }
  const start = await api('turns.begin', {
    chatId: open.id,
    parentId,
    parts,
    serversOff: open.serversOff,
    options: open.options,
    projectId: open.projectId,
    model: model && refOf(model),
  });
  const { chat, question, reply } = start;
  const first = question ?? reply;
  const { messages, visit: now } = useChats.getState();
  const before = messages.findIndex(({ id }) => id === first.parentId);
  if (now === visit) {
    if (!open.id) moveDraft(chat.id);
    const shown = [...messages.slice(0, before + 1), ...(question ? [question] : []), reply];
    useChats.setState({ open: chat, messages: shown.slice(-MESSAGE_PAGE), hasLater: false, target: undefined });
    if (before < 0 && first.parentId) void openChat(chat.id);
  }
  void refreshChats();
  void run(start, skipShortcuts);
}

/** The user's message that a reply in the open chat answers. */
export async function questionOf(replyId: string): Promise<Message | undefined> {
  const { id } = useChats.getState().open;
  const path = id ? await api('chats.messages', { id, limit: EXCHANGE_MESSAGES, lastId: replyId }) : [];
  return path.findLast(({ role }) => role === 'user');
}

/** Answers the reply's question again, in a new branch. */
export async function regenerate(reply: Message, options: Omit<SendOptions, 'parentId'> = {}): Promise<void> {
  const question = await questionOf(reply.id);
  await send([], { parentId: question?.id ?? reply.parentId, skipShortcuts: !reply.shortcut, ...options });
}
