import { Button } from 'primereact/button';
import { ProgressBar } from 'primereact/progressbar';
import type { ReactNode } from 'react';
import { t, told } from '../../shared/i18n';
import { formatBytes } from '../../shared/text';
import { Banner } from './controls';
import type { Job } from './use-job';

export function Bar({ label, done, total }: { label: string; done: number; total?: number }): ReactNode {
  return (
    <ProgressBar
      aria-label={label}
      mode={total ? 'determinate' : 'indeterminate'}
      value={total ? Math.floor((100 * done) / total) : 0}
      showValue={false}
    />
  );
}

export function JobStatus({ job, bytes = true }: { job: Job; bytes?: boolean }): ReactNode {
  if (job.problem) return <Banner>{job.problem.message}</Banner>;
  if (!job.running) return null;
  const { status = t('Starting'), completed = 0, total } = job.progress ?? {};
  return (
    <div className="job">
      <div className="row">
        <span className="grow" role="status">
          {told(status)}
        </span>
        {bytes && !!total && (
          <span className="hint">
            {t('{{done}} of {{total}}', { done: formatBytes(completed), total: formatBytes(total) })}
          </span>
        )}
        <Button label={t('Cancel')} text onClick={job.cancel} />
      </div>
      <Bar label={told(status)} done={completed} total={total} />
    </div>
  );
}
