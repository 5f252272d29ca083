import { Button } from 'primereact/button';
import { useMemo, type ReactNode } from 'react';
import { textIn, type Message } from '../../shared/chat';
import { citationsOf, focusIn, placeOf, textsRead } from '../../shared/citations';
import { isPictureName, isTable } from '../../shared/file-types';
import { msg, t, translate } from '../../shared/i18n';
import { CHAT_PATH, MEMORY_PATH } from '../../shared/knowledge';
import { clip } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { isAddress } from '../../shared/web';
import { Icon } from '../common/Icon';
import { useChats } from '../state/chats';
import { showFile } from '../state/preview';
import { Gaps } from '../common/Gaps';

function iconOf(path: string): string {
  if (isAddress(path)) return 'globe';
  if (path === MEMORY_PATH) return 'bookmark';
  if (path.startsWith(CHAT_PATH)) return 'comments';
  return /\.pdf$/i.test(path) ? 'file-pdf' : isTable(path) ? 'table' : isPictureName(path) ? 'image' : 'file';
}

function nameOf({ path, file }: Source): string {
  if (path === MEMORY_PATH) return t('common.memory');
  return path === CHAT_PATH + useChats.getState().open.id ? translate(msg('chat.earlierChat')) : file;
}

export function Citations({ message: { parts, asides } }: { message: Message }): ReactNode {
  const cited = useMemo(() => citationsOf({ parts, asides }), [parts, asides]);
  const gaps = [...textsRead({ parts }, cited)].map(([name, text]) => <Gaps key={name} name={name} text={text} />);
  if (cited.length === 0) return gaps;
  return (
    <>
      <div className="row wrap" role="group" aria-label={t('chat.sources')}>
        {cited.map((source, index) => (
          <Button
            outlined
            key={index}
            type="button"
            className="chip citation"
            title={clip(source.text ?? '', 400)}
            onClick={() => showFile({ ...source, focus: focusIn(source, textIn(parts)) })}
          >
            <Icon name={iconOf(source.path)} />
            <span className="ellipsis">{nameOf(source)}</span>{' '}
            <span className="hint">{translate(placeOf(source))}</span>
          </Button>
        ))}
      </div>
      {gaps}
    </>
  );
}
