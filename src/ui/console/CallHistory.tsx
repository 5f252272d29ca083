import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { formatDuration } from '../../shared/text';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { Disclosure } from '../common/Disclosure';
import { SortableTable } from '../common/SortableTable';
import { useLoaded } from '../state/use-loaded';
import { Result, Values } from '../common/Result';
import { CallActions } from '../servers/CallActions';
import { useServerLog } from '../state/server-log';

export function CallHistory({ filter }: { filter: string }): ReactNode {
  // A server's answer means that a call may have finished.
  const lastAnswer = useServerLog().findLast(({ kind }) => kind === 'received')?.id;
  const { value, problem } = useLoaded(() => api('tools.history', { search: filter }), `${filter} ${lastAnswer}`);
  if (problem) return <ProblemBanner problem={problem} />;
  if (!value) return null;
  if (value.calls.length === 0) {
    return (
      <div className="empty-panel">
        <h3>{filter ? t('console.noCallMatches') : t('console.noCallsYet')}</h3>
        <p className="hint">{t('console.everyToolCall')}</p>
      </div>
    );
  }
  const states = {
    running: t('common.running'),
    failed: t('common.failed'),
    stopped: t('common.stopped'),
    interrupted: t('common.interrupted'),
  };
  const stats = value.stats.filter(
    ({ server, tool }) => !filter || value.calls.some((call) => call.server === server && call.tool === tool),
  );
  return (
    <>
      <SortableTable
        label={t('console.calls')}
        columns={[
          t('common.tool'),
          t('console.server'),
          t('console.calls'),
          t('console.failures'),
          t('console.medianTime'),
        ]}
        rows={stats.map(({ server, tool, calls, failures, medianMs }) =>
          [tool, server, calls, failures, Math.round(medianMs)].map(String),
        )}
        cell={(row, column) => (column === 4 ? formatDuration(stats[row]?.medianMs ?? 0) : undefined)}
      />
      {value.calls.map(({ id, server, tool, state, startedAt, durationMs, arguments: values }) => (
        <Disclosure
          key={id}
          summary={
            <>
              <span className="hint">
                {new Date(startedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'medium' })}
              </span>
              <code>{tool}</code>
              <span className="hint ellipsis grow">{JSON.stringify(values).slice(0, 200)}</span>
              <span className={state === 'failed' ? 'hint danger' : 'hint'}>
                {state === 'done' ? formatDuration(durationMs ?? 0) : states[state]}
              </span>
            </>
          }
        >
          <Values values={values} />
          {durationMs !== null && <Result callId={id} />}
          <CallActions call={{ server, name: tool, arguments: values }} />
        </Disclosure>
      ))}
    </>
  );
}
