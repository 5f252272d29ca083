/** What is in the composer. Each chat has its own draft, which is stored as the user types. */
import { create } from 'zustand';
import type { Attachment, Draft } from '../../shared/chat';
import { api } from '../api';
import { report } from './notices';

const SAVE_EVERY_MS = 300;
const EMPTY: Draft = { text: '', attachments: [] };

export const useDraft = create<Draft>(() => EMPTY);

/** Whose draft is shown, and what the store holds of it. */
let owner: { chatId?: string; stored: Draft } = { stored: EMPTY };
let timer: number | undefined;
/** A full disk is reported once, and not at every key. */
let failing = false;

function save(): void {
  clearTimeout(timer);
  timer = undefined;
  const { text, attachments } = useDraft.getState();
  const saving = owner;
  const { chatId: id, stored } = saving;
  if (text === stored.text && attachments === stored.attachments) return;
  saving.stored = { text, attachments };
  api('drafts.set', { id, text, ...(attachments !== stored.attachments && { attachments }) }).then(
    () => (failing = false),
    (error: unknown) => {
      saving.stored = stored;
      if (!failing) report(error);
      failing = true;
    },
  );
}

useDraft.subscribe(() => (timer ??= window.setTimeout(save, SAVE_EVERY_MS)));
window.addEventListener('beforeunload', save);
window.addEventListener('blur', save);

// Another window may have changed this draft meanwhile.
window.addEventListener('focus', async () => {
  const [mine, shown] = [owner, useDraft.getState()];
  if (shown.text !== mine.stored.text || shown.attachments !== mine.stored.attachments) return;
  const stored = await api('drafts.get', { id: mine.chatId });
  if (owner !== mine || useDraft.getState() !== shown || JSON.stringify(stored) === JSON.stringify(shown)) return;
  useDraft.setState((mine.stored = stored));
});

/** What is typed while the stored draft is on its way comes after it. */
export async function loadDraft(chatId: string | undefined): Promise<void> {
  save();
  const mine = (owner = { chatId, stored: EMPTY });
  useDraft.setState(EMPTY);
  const stored = await api('drafts.get', { id: chatId });
  if (owner !== mine) return;
  mine.stored = stored;
  useDraft.setState(({ text, attachments }) => ({
    text: stored.text + text,
    attachments: attachments.length > 0 ? [...stored.attachments, ...attachments] : stored.attachments,
  }));
}

/** The new chat has got its id, and takes the draft along. */
export function moveDraft(chatId: string): void {
  void api('drafts.set', EMPTY);
  owner = { chatId, stored: EMPTY };
  timer ??= window.setTimeout(save, SAVE_EVERY_MS);
}

/** Takes out what was sent, and leaves what was typed or attached since. */
export function clearSent(sent: Draft): void {
  useDraft.setState(({ text, attachments }) => ({
    text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
    attachments: attachments.filter((attachment) => !sent.attachments.includes(attachment)),
  }));
  save();
}

export function addToDraft(more: string): void {
  useDraft.setState(({ text }) => ({ text: text ? `${text}\n${more}` : more }));
}

/** Returns a way to attach to this draft, which still works after the user has gone to another chat. */
export function attacher(): (attachment: Attachment) => Promise<void> {
  const { chatId: id } = owner;
  return async (attachment) => {
    if (owner.chatId === id)
      return useDraft.setState(({ attachments }) => ({ attachments: [...attachments, attachment] }));
    const { text, attachments } = await api('drafts.get', { id });
    await api('drafts.set', { id, text, attachments: [...attachments, attachment] });
  };
}
