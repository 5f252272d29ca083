import { create } from 'zustand';
import type { Source } from '../../shared/tools';
import { useChats } from './chats';

/** The place that the pane beside the chat shows. */
export const usePreview = create<{ place?: Source; opener?: Element | null; serial: number }>(() => ({ serial: 0 }));

export function showFile(place: Source): void {
  usePreview.setState(({ serial }) => ({ place, opener: document.activeElement, serial: serial + 1 }));
}

export function closePreview(): void {
  (usePreview.getState().opener as HTMLElement | null)?.focus();
  usePreview.setState({ place: undefined, opener: null });
}

useChats.subscribe((now, before) => now.visit !== before.visit && usePreview.setState({ place: undefined }));
