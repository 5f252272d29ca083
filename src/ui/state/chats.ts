/** The list of chats, the open one, and the part of its messages that is on screen. */
import { create } from 'zustand';
import type { Chat, ChatChange, Message, TurnEvent } from '../../shared/chat';
import { t } from '../../shared/i18n';
import type { Broadcasts } from '../../shared/ipc';
import { projectIn } from '../../shared/projects';
import { api } from '../api';
import { openDialog, OWN_CHAT, useApp } from './app';
import { loadDraft } from './drafts';
import { inform } from './notices';

export interface LiveTurn {
  reply: Message;
  step?: Extract<TurnEvent, { type: 'step' }>;
  /** When the model was last heard from. */
  quietSince: number;
  stop(): void;
}

/** A new chat has no id until its first message. */
export type OpenChat = Partial<Chat> & Pick<Chat, 'serversOff'>;

interface ChatsState {
  chats: Chat[];
  hasMoreChats: boolean;
  /** The project whose chats are listed, and in which new ones start. */
  projectId?: string;
  open: OpenChat;
  /** Changes when the user goes to another chat, and not when a new chat gets its id. */
  visit: number;
  messages: Message[];
  /** The chat goes on after the last of `messages`. */
  hasLater: boolean;
  /** The message to show instead of the chat's end. */
  target?: { id: string; why: 'found' | 'branch' };
  /** Running turns, by chat. */
  live: Record<string, LiveTurn | undefined>;
}

const CHAT_PAGE = 50;
export const MESSAGE_PAGE = 30;
const NEW_CHAT = { open: { serversOff: [] }, messages: [], hasLater: false, target: undefined };

export const useChats = create<ChatsState>(() => ({ chats: [], hasMoreChats: false, visit: 0, live: {}, ...NEW_CHAT }));

/** Of several chats that were asked for in quick succession, the last is shown. */
let navigation = 0;

export function liveTurnOf({ live, open }: ChatsState): LiveTurn | undefined {
  return open.id ? live[open.id] : undefined;
}

export function showTurn(chatId: string, turn: LiveTurn): void {
  useChats.setState(({ live, messages }) => {
    const { id } = turn.reply;
    const { [chatId]: ended, ...others } = live;
    if (turn.reply.state === 'running') return { live: { ...others, [chatId]: turn } };
    return {
      live: ended && ended.reply.id !== id ? live : others,
      messages: messages.map((message) =>
        message.id === id ? { ...turn.reply, branches: message.branches } : message,
      ),
    };
  });
}

export async function refreshChats(more = false): Promise<void> {
  const limit = Math.max(CHAT_PAGE, useChats.getState().chats.length + (more ? CHAT_PAGE : 0));
  const { projectId } = useChats.getState();
  const chats = await api('chats.list', { limit: limit + 1, projectId });
  if (projectId === useChats.getState().projectId)
    useChats.setState({ chats: chats.slice(0, limit), hasMoreChats: chats.length > limit });
}

export async function newChat(): Promise<void> {
  navigation++;
  const project = projectIn(useApp.getState().settings, useChats.getState().projectId);
  const open = { serversOff: project?.serversOff ?? [], projectId: project?.id, model: project?.model ?? undefined };
  useChats.setState(({ visit }) => ({ ...NEW_CHAT, open, visit: visit + 1 }));
  await loadDraft(undefined);
}

async function pageOf(id: string, messageId?: string): Promise<Pick<ChatsState, 'messages' | 'hasLater'>> {
  if (!messageId) return { messages: await api('chats.messages', { id, limit: MESSAGE_PAGE }), hasLater: false };
  await api('chats.switchTo', { id, messageId });
  const messages = await api('chats.page', { id, messageId, side: 'around', limit: MESSAGE_PAGE });
  const later = await api('chats.page', { id, messageId: messages.at(-1)?.id ?? messageId, side: 'after', limit: 1 });
  return { messages, hasLater: later.length > 0 };
}

/** With a target, its branch becomes the chat's active one. */
export async function openChat(id: string, target?: ChatsState['target']): Promise<void> {
  const mine = ++navigation;
  const [open, page] = await Promise.all([api('chats.get', { id }), pageOf(id, target?.id)]);
  if (mine !== navigation) return;
  if (!open) return void (await Promise.all([newChat(), refreshChats()]));
  const stays = id === useChats.getState().open.id;
  useChats.setState((state) => ({ ...page, target, ...(!stays && { open, visit: state.visit + 1 }) }));
  if (!stays) await loadDraft(id);
}

export async function loadEarlier(): Promise<void> {
  const { open, messages } = useChats.getState();
  const lastId = messages[0]?.parentId;
  if (!open.id || !lastId) return;
  const earlier = await api('chats.messages', { id: open.id, limit: MESSAGE_PAGE, lastId });
  useChats.setState((state) =>
    state.messages[0]?.parentId === lastId ? { messages: [...earlier, ...state.messages] } : {},
  );
}

export async function loadLater(): Promise<void> {
  const { open, messages } = useChats.getState();
  const messageId = messages.at(-1)?.id;
  if (!open.id || !messageId) return;
  const later = await api('chats.page', { id: open.id, messageId, side: 'after', limit: MESSAGE_PAGE });
  useChats.setState((state) =>
    state.messages.at(-1)?.id === messageId
      ? { messages: [...state.messages, ...later], hasLater: later.length === MESSAGE_PAGE }
      : {},
  );
}

export async function changeChat(id: string | undefined, change: ChatChange): Promise<void> {
  const show = (shown: ChatChange): void =>
    useChats.setState(({ open }) => (open.id === id ? { open: { ...open, ...shown } } : {}));
  show(change);
  if (id === undefined) return;
  show({ title: (await api('chats.update', { id, ...change })).title });
  await refreshChats();
}

/** Another window, an import or the command may have changed any chat. */
async function catchUp({ id: changed }: { id?: string } = {}): Promise<void> {
  void refreshChats();
  const { id } = useChats.getState().open;
  if (!id || (changed ?? id) !== id) return;
  const [chat, page] = await Promise.all([api('chats.get', { id }), pageOf(id)]);
  const { open, messages, hasLater } = useChats.getState();
  if (open.id !== id) return;
  if (!chat) return id === OWN_CHAT ? window.close() : newChat();
  const [shown, stored] = [messages.at(-1), page.messages.at(-1)];
  const movedOn = !hasLater && (shown?.id !== stored?.id || shown?.state !== stored?.state);
  useChats.setState(movedOn ? { open: chat, ...page, target: undefined } : { open: chat });
}

export async function connectChats(): Promise<void> {
  window.addEventListener('focus', () => void catchUp());
  window.electron.on('chats', (change) => void catchUp(change));
  const showOthers = ({ chatId, reply }: Broadcasts['turn']): void =>
    showTurn(chatId, { reply, quietSince: Date.now(), stop: () => void api('turns.order', { chatId }) });
  window.electron.on('turn', showOthers);
  window.electron.on('routine', ({ chatId, text }) =>
    inform(text, { label: t('common.show'), run: () => void (openDialog(undefined), openChat(chatId)) }),
  );
  window.electron.on('open', (id) => void openChat(id));
  await Promise.all([
    refreshChats(),
    api('turns.running').then((turns) => turns.forEach(showOthers)),
    OWN_CHAT ? openChat(OWN_CHAT) : loadDraft(undefined),
  ]);
}

export function useIsBusy(): boolean {
  return useChats((state) => liveTurnOf(state) !== undefined);
}
