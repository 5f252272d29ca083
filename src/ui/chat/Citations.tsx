import { useMemo, type ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { citationsOf, placeOf } from '../../shared/citations';
import { isTable } from '../../shared/file-types';
import { t, told } from '../../shared/i18n';
import { clip } from '../../shared/text';
import { api } from '../api';
import { Icon } from '../common/controls';

export function Citations({ message: { parts, asides } }: { message: Message }): ReactNode {
  const cited = useMemo(() => citationsOf({ parts, asides }), [parts, asides]);
  if (cited.length === 0) return null;
  return (
    <div className="row wrap" role="group" aria-label={t('Sources')}>
      {cited.map((source, index) => (
        <button
          key={index}
          type="button"
          className="chip citation"
          title={clip(source.text ?? '', 400)}
          onClick={() => void api('documents.open', { path: source.path })}
        >
          <Icon name={source.page ? 'file-pdf' : isTable(source.path) ? 'table' : 'file'} />
          <span className="ellipsis">{source.file}</span> <span className="hint">{told(placeOf(source), 'label')}</span>
        </button>
      ))}
    </div>
  );
}
