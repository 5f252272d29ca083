import { Fragment, lazy, memo, Suspense, type ReactNode } from 'react';
import type { Message, Part, ToolPart } from '../../shared/chat';
import { productsOf } from '../../shared/citations';
import { t, translated } from '../../shared/i18n';
import { Changes } from '../changes/Changes';
import { Disclosure } from '../common/Disclosure';
import { Icon } from '../common/Icon';
import { Markdown } from '../markdown/Markdown';
import { Citations } from './Citations';
import { Ending } from './Ending';
import { Queries } from './Queries';
import { folded, ReadRows } from './ReadRows';
import { Remembered } from './Remembered';
import { ReplyFooter } from './ReplyFooter';
import { ToolRow } from './ToolRow';

const ProductView = lazy(() => import('../results/ProductView'));
const AppView = lazy(() => import('../apps/AppView'));

interface PartProps {
  part: Part;
  replyId: string;
  streaming: boolean;
  /** A model wrote it. A shortcut's text holds a tool's data, in which nothing is maths. */
  maths: boolean;
}

const PartView = memo(function PartView({ part, replyId, streaming, maths }: PartProps): ReactNode {
  switch (part.type) {
    case 'text':
      return <Markdown text={part.text} streaming={streaming} maths={maths} />;
    case 'thinking':
      if (part.text.trim() === '') return null;
      return (
        <Disclosure
          className="thinking"
          summary={
            <span className={streaming ? 'pulse' : ''}>{streaming ? t('chat.thinking') : t('common.thinking')}</span>
          }
        >
          {part.text.trim()}
        </Disclosure>
      );
    case 'notice':
      return part.memoryId ? (
        <Remembered id={part.memoryId} notice={part} />
      ) : (
        <div className="notice">
          <Icon name="info-circle" /> {translated(part, 'text')}
        </div>
      );
    case 'tool':
      return <ToolRow call={part} replyId={replyId} />;
    case 'attachment':
      return null;
  }
});

export function Reply({ message, isLast }: { message: Message; isLast: boolean }): ReactNode {
  const { id, parts, state, shortcut } = message;
  const running = state === 'running';
  const products: Part[] = productsOf(message);
  return (
    <article id={id} tabIndex={-1} className="message assistant" aria-label={t('chat.reply')} aria-busy={running}>
      {folded(parts).map(({ index, parts: [part, ...more] }) =>
        more.length > 0 ? (
          <ReadRows key={index} calls={[part, ...more] as ToolPart[]} replyId={id} />
        ) : (
          <Fragment key={part.type === 'tool' ? part.id : index}>
            <PartView part={part} replyId={id} streaming={running && index === parts.length - 1} maths={!shortcut} />
            {part.type === 'tool' && part.product && products.includes(part) && (
              <Suspense>
                <ProductView product={part.product} isGrowing={part.status.state === 'running'} />
              </Suspense>
            )}
            {part.type === 'tool' && part.app && part.status.state === 'done' && part.status.callId && (
              <Suspense>
                <AppView call={part} uri={part.app} callId={part.status.callId} />
              </Suspense>
            )}
          </Fragment>
        ),
      )}
      {!running && (
        <>
          <Queries message={message} />
          <Citations message={message} />
          <Changes turnId={id} parts={parts} />
          <Ending message={message} isLast={isLast} />
          <ReplyFooter message={message} />
        </>
      )}
    </article>
  );
}
