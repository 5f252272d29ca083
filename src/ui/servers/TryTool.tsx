import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { t, translated } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import { formatDuration } from '../../shared/text';
import type { CallOutcome, CallRequest, Progress, Tool } from '../../shared/tools';
import { api } from '../api';
import { PreviewView } from '../changes/PreviewView';
import { CallUndo } from '../changes/undo';
import Questions from './Questions';
import { Banner } from '../common/Banner';
import { JobStatus } from '../common/JobStatus';
import { useJob } from '../common/use-job';
import { Result } from '../common/Result';
import { SchemaForm } from '../common/SchemaForm';
import { useApp } from '../state/app';
import { currentScope } from '../state/projects';

/** Runs a tool from a form, under the same policy as a model's call. */
export function TryTool({ tool, initial }: { tool: Tool; initial?: JsonObject }): ReactNode {
  const [last, setLast] = useState<{ values: JsonObject; outcome: CallOutcome }>();
  const inDialog = useApp((state) => state.dialog !== undefined);
  const [skip, setSkip] = useState<number[]>([]);
  const job = useJob();
  const run = (values: JsonObject, approval?: CallRequest['approval']): void =>
    job.run(async ({ signal, onUpdate }) => {
      setLast(undefined);
      setSkip([]);
      const report = (progress: Progress): void =>
        onUpdate({
          status: translated(progress, 'message') || t('common.running'),
          completed: progress.progress,
          total: progress.total,
        });
      setLast({
        values,
        outcome: await api(
          'tools.call',
          { ...currentScope(), server: tool.server, tool: tool.name, arguments: values, approval },
          { signal, onUpdate: report },
        ),
      });
    });
  const outcome = last?.outcome;
  return (
    <div className="stack">
      <SchemaForm schema={tool.inputSchema} initial={initial} onSubmit={run}>
        <Button type="submit" label={t('common.run')} disabled={job.running} />
      </SchemaForm>
      <JobStatus job={job} bytes={false} />
      {job.running && inDialog && <Questions server={tool.server} />}
      {outcome?.status === 'refused' && <Banner>{translated(outcome, 'message')}</Banner>}
      {last && outcome?.status === 'needs-approval' && (
        <div className="card question stack">
          <PreviewView
            name={tool.name}
            values={outcome.arguments}
            preview={outcome.preview}
            skip={skip}
            onSkip={setSkip}
          />
          <div className="row">
            <Button label={t('common.allowOnce')} onClick={() => run(last.values, { token: outcome.token, skip })} />
          </div>
        </div>
      )}
      {outcome?.status === 'finished' && (
        <>
          <div
            className={outcome.isError ? 'caption danger' : 'caption'}
          >{`${outcome.isError ? t('common.failed') : t('common.result')} · ${formatDuration(outcome.durationMs)}`}</div>
          <Result callId={outcome.callId} />
          <CallUndo callId={outcome.callId} />
        </>
      )}
    </div>
  );
}
