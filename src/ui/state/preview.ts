import { create } from 'zustand';
import { CHAT_PATH, MEMORY_PATH } from '../../shared/knowledge';
import type { Source } from '../../shared/tools';
import { isAddress } from '../../shared/web';
import { openAssistant } from './app';
import { openChat, useChats } from './chats';

/** The place that the pane beside the chat shows. */
export const usePreview = create<{ place?: Source; opener?: Element | null; serial: number }>(() => ({ serial: 0 }));

/** A source that is no file opens where it belongs. */
export function showFile(place: Source): void {
  const { path } = place;
  if (isAddress(path)) return void window.open(path);
  if (path === MEMORY_PATH) return openAssistant('memory');
  if (path.startsWith(CHAT_PATH)) return void openChat(path.slice(CHAT_PATH.length));
  usePreview.setState(({ serial }) => ({ place, opener: document.activeElement, serial: serial + 1 }));
}

export function closePreview(): void {
  (usePreview.getState().opener as HTMLElement | null)?.focus();
  usePreview.setState({ place: undefined, opener: null });
}

useChats.subscribe((now, before) => now.visit !== before.visit && usePreview.setState({ place: undefined }));
