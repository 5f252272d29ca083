import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import type { JsonObject } from '../../shared/json';
import { formatDuration } from '../../shared/text';
import type { CallOutcome, CallRequest, Progress, Tool } from '../../shared/tools';
import { api } from '../api';
import { Questions } from '../chat/Questions';
import { Banner, JobStatus } from '../common/controls';
import { useJob } from '../common/hooks';
import { Result, Values } from '../common/Result';
import { SchemaForm } from '../common/SchemaForm';
import { useApp } from '../state/app';

/** Runs a tool from a form, under the same policy as a model's call. */
export function TryTool({ tool, initial }: { tool: Tool; initial?: JsonObject }): ReactNode {
  const [last, setLast] = useState<{ values: JsonObject; outcome: CallOutcome }>();
  const inDialog = useApp((state) => state.settingsTab !== undefined);
  const job = useJob();
  const run = (values: JsonObject, approval?: CallRequest['approval']): void =>
    job.run(async ({ signal, onUpdate }) => {
      setLast(undefined);
      const report = ({ progress, total, message }: Progress): void =>
        onUpdate({ status: message ?? 'Running', completed: progress, total });
      setLast({
        values,
        outcome: await api(
          'tools.call',
          { server: tool.server, tool: tool.name, arguments: values, approval },
          { signal, onUpdate: report },
        ),
      });
    });
  const outcome = last?.outcome;
  return (
    <div className="stack">
      <SchemaForm schema={tool.inputSchema} initial={initial} onSubmit={run}>
        <Button type="submit" label="Run" disabled={job.running} />
      </SchemaForm>
      <JobStatus job={job} bytes={false} />
      {job.running && inDialog && <Questions server={tool.server} />}
      {outcome?.status === 'refused' && <Banner>{outcome.message}</Banner>}
      {last && outcome?.status === 'needs-approval' && (
        <Banner
          tone="info"
          actions={<Button label="Allow once" onClick={() => run(last.values, { token: outcome.token })} />}
        >
          This tool asks before it runs.
          <Values values={outcome.arguments} />
        </Banner>
      )}
      {outcome?.status === 'finished' && (
        <>
          <h4
            className={outcome.isError ? 'danger' : ''}
          >{`${outcome.isError ? 'Failed' : 'Result'} · ${formatDuration(outcome.durationMs)}`}</h4>
          <Result callId={outcome.callId} />
        </>
      )}
    </div>
  );
}

/** Runs a past call again, with its arguments open to editing. */
export function Replay({ server, tool, values }: { server: string; tool: string; values: JsonObject }): ReactNode {
  const [open, setOpen] = useState(false);
  const found = useApp((state) =>
    state.tools.find((candidate) => candidate.server === server && candidate.name === tool),
  );
  if (open)
    return found ? (
      <TryTool tool={found} initial={values} />
    ) : (
      <Banner tone="info">{`The server "${server}" isn't running, or no longer has this tool.`}</Banner>
    );
  return (
    <div>
      <Button label="Edit and replay" icon="pi pi-replay" text onClick={() => setOpen(true)} />
    </div>
  );
}
