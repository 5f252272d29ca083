/** What the user is told outside any one screen: on screen, or through a screen reader alone. */
import { create } from 'zustand';
import { hasCode, msgOf } from '../../shared/errors';
import { translate } from '../../shared/i18n';

export interface Notification {
  id: string;
  text: string;
  tone: 'error' | 'info';
  action?: { label: string; run(): void };
}

const MAX_TOASTS = 3;
const TOAST_MS = { plain: 5000, withAction: 20_000 };

export const useNotices = create(() => ({ toasts: [] as Notification[], spoken: { text: '', serial: 0 } }));

export function dismiss(toast: Notification): void {
  useNotices.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}

function show(toast: Notification): void {
  useNotices.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text, action }) => action || text !== toast.text), toast].slice(-MAX_TOASTS),
  }));
}

/** For failures that have no better place on screen. They stay until they are dismissed. */
export function report(error: unknown): void {
  if (!hasCode(error, 'cancelled')) show({ id: crypto.randomUUID(), text: translate(msgOf(error)), tone: 'error' });
}

export function inform(text: string, action?: Notification['action']): void {
  const toast: Notification = { id: crypto.randomUUID(), text, tone: 'info', action };
  show(toast);
  const leave = (): void =>
    document.querySelector('.p-toast:is(:hover, :focus-within)')
      ? void setTimeout(leave, TOAST_MS.plain)
      : dismiss(toast);
  setTimeout(leave, action ? TOAST_MS.withAction : TOAST_MS.plain);
}

export function announce(text: string): void {
  useNotices.setState(({ spoken }) => ({ spoken: { text, serial: spoken.serial + 1 } }));
}
