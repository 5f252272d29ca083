/** Runs turns. They live outside React, so that they go on whatever is on screen. */
import { AIService } from '../../ai/AIService';
import type { Approval } from '../../ai/ports';
import type { TurnInput } from '../../ai/turn';
import {
  applyEvent,
  textIn,
  type ContextUsage,
  type Message,
  type Part,
  type TurnEvent,
  type TurnStart,
} from '../../shared/chat';
import { problemOf, WrenchyError } from '../../shared/errors';
import type { ModelRef } from '../../shared/models';
import { api, ipcPorts } from '../api';
import { modelOf, refreshOllama, report, useApp } from './app';
import { refreshChats, useChats, type LiveTurn } from './chats';
import { addToTimeline, beginTimeline } from './timeline';

/** Events are drawn and sent for saving in batches, so that a fast model can't swamp the window. */
const BATCH_MS = 40;
/** More than any window holds. */
const HISTORY_MESSAGES = 1000;
/** Ollama keeps a model loaded for five minutes. */
const HEAD_START_FRESH_MS = 4 * 60_000;

const approvals = new Map<string, (approval: Approval) => void>();
const service = new AIService({
  ...ipcPorts(),
  approve: (call) => new Promise((resolve) => approvals.set(call.id, resolve)),
});
let lastHeadStart = { key: '', at: 0, control: new AbortController() };

export function answerApproval(callId: string, approval: Approval): void {
  approvals.get(callId)?.(approval);
  approvals.delete(callId);
}

async function inputFor(
  chatId: string | undefined,
  model: ModelRef,
  serversOff: string[],
  signal: AbortSignal,
  lastId?: string | null,
): Promise<TurnInput> {
  const history = chatId
    ? await api('chats.messages', { id: chatId, limit: HISTORY_MESSAGES, lastId: lastId ?? undefined })
    : [];
  return {
    model: { endpoint: model.endpoint, name: model.name },
    history,
    settings: useApp.getState().settings,
    signal,
    chatId,
    serversOff,
  };
}

async function run({ chat, question, reply: empty }: TurnStart, model: ModelRef): Promise<void> {
  const control = new AbortController();
  let live: LiveTurn = { reply: empty, quietSince: Date.now(), stop: () => control.abort() };
  const batch: TurnEvent[] = [];
  let timer: number | undefined;
  const show = (turn: LiveTurn | undefined): void =>
    useChats.setState((state) => ({ live: { ...state.live, [chat.id]: turn } }));
  const flush = (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    show(live);
    return api('turns.record', { id: empty.id, events: batch.splice(0) }).catch(report);
  };
  show(live);
  beginTimeline(empty.id, question ? textIn(question.parts) : '(continued)', model.name);

  const events = await inputFor(chat.id, model, chat.serversOff, control.signal, empty.parentId).then(
    (input) => service.run({ ...input, trace: (trace) => addToTimeline(empty.id, trace) }),
    (error: unknown): TurnEvent[] => [{ type: 'done', reason: 'error', text: '', error: problemOf(error) }],
  );
  for await (const event of events) {
    live = {
      ...live,
      reply: applyEvent(live.reply, event),
      ...(event.type !== 'context' && { quietSince: Date.now() }),
      ...(event.type === 'step' && { step: event }),
    };
    addToTimeline(empty.id, event);
    batch.push(event);
    if (event.type === 'tool' && event.status.state !== 'awaiting-approval') approvals.delete(event.id);
    if (event.type === 'done') await flush();
    else if (event.type === 'tool') void flush();
    else timer ??= window.setTimeout(() => void flush(), BATCH_MS);
  }
  useChats.setState(({ messages }) => ({
    messages: messages.map((message): Message => (message.id === empty.id ? live.reply : message)),
  }));
  show(undefined);
  if (live.reply.error) await refreshOllama();
}

/** Stores the message and starts its turn. With no parts, the model goes on from where the chat ends. */
export async function send(parts: Part[]): Promise<void> {
  const model = modelOf(useApp.getState());
  if (!model) throw new WrenchyError('model-missing', 'There is no model yet. Get one in Settings, under Models.');
  const { activeId: chatId, serversOff, visit } = useChats.getState();
  const start = await api('turns.begin', {
    chatId,
    parts,
    serversOff,
    model: { endpoint: model.endpoint, name: model.name },
  });
  const added = start.question ? [start.question, start.reply] : [start.reply];
  useChats.setState((state) =>
    state.visit === visit ? { activeId: start.chat.id, messages: [...state.messages, ...added] } : {},
  );
  void refreshChats();
  void run(start, model);
}

/** How much of the window the open chat takes. */
export async function measure(): Promise<ContextUsage | undefined> {
  const { activeId, serversOff } = useChats.getState();
  const model = modelOf(useApp.getState());
  return model && service.measure(await inputFor(activeId, model, serversOff, new AbortController().signal));
}

/** Called as the user types. It does its work once for each state of the chat, and never gets in a turn's way. */
export function headStart(): void {
  const app = useApp.getState();
  const chats = useChats.getState();
  const model = modelOf(app);
  if (!app.settings.headStart || !model || Object.values(chats.live).some(Boolean)) return;
  const key = JSON.stringify([
    model.name,
    app.settings,
    chats.visit,
    chats.messages.at(-1)?.id,
    chats.serversOff,
    app.tools.length,
  ]);
  if (key === lastHeadStart.key && Date.now() - lastHeadStart.at < HEAD_START_FRESH_MS) return;
  lastHeadStart.control.abort();
  lastHeadStart = { key, at: Date.now(), control: new AbortController() };
  inputFor(chats.activeId, model, chats.serversOff, lastHeadStart.control.signal)
    .then((input) => service.headStart(input))
    // Whatever is wrong will be shown properly when the message is sent.
    .catch(() => undefined);
}
