import { create } from 'zustand';
import type { Chat, Message, TurnEvent } from '../../shared/chat';
import { api } from '../api';

export interface LiveTurn {
  reply: Message;
  step?: Extract<TurnEvent, { type: 'step' }>;
  /** When the model was last heard from. */
  quietSince: number;
  stop(): void;
}

interface ChatsState {
  chats: Chat[];
  hasMoreChats: boolean;
  /** Absent for a new chat. */
  activeId?: string;
  /** Changes when the user goes to another chat, and not when a new chat gets its id. */
  visit: number;
  messages: Message[];
  serversOff: string[];
  /** Running turns, by chat. */
  live: Record<string, LiveTurn | undefined>;
}

const CHAT_PAGE = 100;
const MESSAGE_PAGE = 60;

export const useChats = create<ChatsState>(() => ({
  chats: [],
  hasMoreChats: false,
  visit: 0,
  messages: [],
  serversOff: [],
  live: {},
}));

export function liveTurnOf({ live, activeId }: ChatsState): LiveTurn | undefined {
  return activeId ? live[activeId] : undefined;
}

export async function refreshChats(more = false): Promise<void> {
  const limit = Math.max(CHAT_PAGE, useChats.getState().chats.length + (more ? CHAT_PAGE : 0));
  const chats = await api('chats.list', { limit: limit + 1 });
  useChats.setState({ chats: chats.slice(0, limit), hasMoreChats: chats.length > limit });
}

export function newChat(): void {
  useChats.setState(({ visit }) => ({ activeId: undefined, messages: [], serversOff: [], visit: visit + 1 }));
}

export async function openChat({ id, serversOff }: Chat): Promise<void> {
  const messages = await api('chats.messages', { id, limit: MESSAGE_PAGE });
  useChats.setState(({ visit }) => ({ activeId: id, messages, serversOff, visit: visit + 1 }));
}

export async function loadEarlier(): Promise<void> {
  const { activeId: id, messages } = useChats.getState();
  const lastId = messages[0]?.parentId;
  if (!id || !lastId) return;
  const earlier = await api('chats.messages', { id, limit: MESSAGE_PAGE, lastId });
  useChats.setState((state) =>
    state.messages[0]?.parentId === lastId ? { messages: [...earlier, ...state.messages] } : {},
  );
}

export async function removeChat(id: string): Promise<void> {
  useChats.getState().live[id]?.stop();
  await api('chats.remove', { id });
  if (useChats.getState().activeId === id) newChat();
  await refreshChats();
}

export async function setServersOff(serversOff: string[]): Promise<void> {
  const { activeId: id } = useChats.getState();
  useChats.setState({ serversOff });
  if (id) await api('chats.setServersOff', { id, serversOff }).then(() => refreshChats());
}
