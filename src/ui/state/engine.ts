/** The engine as this window uses it. It is loaded when it is first needed, so that it doesn't slow the launch. */
import type { AIService } from '../../ai/AIService';
import { estimate } from '../../ai/context/tokens';
import type { TurnInput } from '../../ai/turn';
import { textIn, type Approval, type ContextUsage, type Message } from '../../shared/chat';
import type { ModelRef } from '../../shared/models';
import { projectIn } from '../../shared/projects';
import { withUndoing } from '../../shared/undoing';
import { api, ipcPorts } from '../api';
import { useApp } from './app';
import { useChats, type OpenChat } from './chats';
import { choiceOf, currentModel } from './models';

/** A chat is loaded as far back as its model's window could reach, if every message were this short. */
const LEAST_MESSAGE_TOKENS = 10;
const LEAST_MESSAGES = 1000;
/** Ollama keeps a model loaded for five minutes. */
const HEAD_START_FRESH_MS = 4 * 60_000;

/** The calls that wait for the user, by id. */
export const approvals = new Map<string, (approval: Approval) => void>();

/** By project, since each has its own tools. */
const services = new Map<string | undefined, Promise<AIService>>();
let lastHeadStart = { key: '', at: 0, control: new AbortController() };

export function engine(chat: OpenChat): Promise<AIService> {
  const projectId = chat.projectId ?? undefined;
  const service =
    services.get(projectId) ??
    import('../../ai/AIService').then(
      ({ AIService }) =>
        new AIService({
          ...ipcPorts({ projectId }),
          approve: (call) => new Promise((resolve) => approvals.set(call.id, resolve)),
        }),
    );
  services.set(projectId, service);
  return service;
}

export async function inputFor(
  chat: OpenChat,
  model: ModelRef | undefined,
  signal: AbortSignal,
  lastId?: string,
): Promise<TurnInput> {
  const { id: chatId, serversOff, options } = chat;
  const { settings } = useApp.getState();
  const choice = model && choiceOf(model, options);
  const load = async (limit: number): Promise<Message[]> =>
    chatId ? api('chats.messages', { id: chatId, limit, lastId }) : [];
  let history = await load(LEAST_MESSAGES);
  if (choice && history[0]?.parentId) {
    const info = await api('models.describe', choice).catch(() => undefined);
    const reach = Math.ceil((info?.contextLength ?? 0) / LEAST_MESSAGE_TOKENS);
    const isEnough = history.reduce((sum, { parts }) => sum + estimate(textIn(parts)), 0) > (info?.contextLength ?? 0);
    if (!isEnough && reach > LEAST_MESSAGES) history = await load(reach);
  }
  return {
    model: choice,
    history: await withUndoing(history, (turnId) => api('changes.states', { turnId })),
    settings: { ...settings, thinking: options?.thinking ?? settings.thinking },
    signal,
    chatId,
    serversOff,
    options,
    project: projectIn(settings, chat.projectId),
  };
}

/** How much of the window the open chat takes. */
export async function measure(): Promise<ContextUsage | undefined> {
  const model = currentModel();
  if (!model) return undefined;
  const { open } = useChats.getState();
  const input = await inputFor(open, model, new AbortController().signal);
  return (await engine(open)).measure(input);
}

/** Called as the user types. It does its work once for each state of the chat, and never gets in a turn's way. */
export function headStart(): void {
  const { settings, tools } = useApp.getState();
  const { open, live, visit, messages } = useChats.getState();
  const model = currentModel();
  // Any other server, even on this machine, may pass a request on to a service that charges for it.
  const isOllama = settings.endpoints.find(({ id }) => id === model?.endpoint)?.kind !== 'openai';
  if (!settings.headStart || !model || !isOllama || Object.keys(live).length > 0) return;
  const key = JSON.stringify([
    model.endpoint,
    model.name,
    settings,
    visit,
    messages.at(-1)?.id,
    open.serversOff,
    open.options,
    open.projectId,
    tools.length,
  ]);
  if (key === lastHeadStart.key && Date.now() - lastHeadStart.at < HEAD_START_FRESH_MS) return;
  lastHeadStart.control.abort();
  lastHeadStart = { key, at: Date.now(), control: new AbortController() };
  inputFor(open, model, lastHeadStart.control.signal)
    .then(async (input) => (await engine(open)).headStart(input))
    // Whatever is wrong will be shown properly when the message is sent.
    .catch(() => undefined);
}
