import type { ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { IconButton } from '../common/buttons';
import { openChat, useChats, useIsBusy } from '../state/chats';

/** Moves between a message and its alternatives. */
export function Branches({ message: { id, branches } }: { message: Message }): ReactNode {
  const busy = useIsBusy();
  if (!branches) return null;
  const at = branches.indexOf(id);
  const go = (by: number | undefined): void => {
    const [chatId, other] = [useChats.getState().open.id, by && branches[at + by]];
    if (chatId && other && !busy) void openChat(chatId, { id: other, why: 'branch' });
  };
  return (
    <div
      className="branches"
      role="group"
      tabIndex={-1}
      aria-label={t('chat.versionOf', { number: at + 1, total: branches.length })}
      onKeyDown={({ key }) => go({ ArrowLeft: -1, ArrowRight: 1 }[key])}
    >
      <IconButton
        icon="chevron-left"
        label={t('chat.previousVersion')}
        disabled={busy || at === 0}
        onClick={() => go(-1)}
      />
      {`${at + 1}/${branches.length}`}
      <IconButton
        icon="chevron-right"
        label={t('chat.nextVersion')}
        disabled={busy || at === branches.length - 1}
        onClick={() => go(1)}
      />
    </div>
  );
}
