import type { ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { queriesOf } from '../../shared/citations';
import { t } from '../../shared/i18n';
import { CodeBlock } from '../markdown/CodeBlock';

/** A figure from a table is only as right as its query, so the query is shown. */
export function Queries({ message }: { message: Message }): ReactNode {
  const queries = queriesOf(message);
  if (queries.length === 0) return null;
  return (
    <div className="markdown queries" role="group" aria-label={t('chat.queries')}>
      {queries.map((sql, index) => (
        <CodeBlock key={index} code={sql} language="sql" />
      ))}
    </div>
  );
}
