import { Button } from 'primereact/button';
import { ProgressBar } from 'primereact/progressbar';
import type { ReactNode } from 'react';
import { t, translated } from '../../shared/i18n';
import { formatBytes } from '../../shared/text';
import { ProblemBanner } from './Banner';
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
  if (job.problem) return <ProblemBanner problem={job.problem} />;
  if (!job.running) return null;
  const { completed = 0, total } = job.progress ?? {};
  const status = job.progress ? translated(job.progress, 'status') : t('common.starting');
  return (
    <div className="job">
      <div className="row">
        <span className="grow" role="status">
          {status}
        </span>
        {bytes && !!total && (
          <span className="hint">{t('common.of', { done: formatBytes(completed), total: formatBytes(total) })}</span>
        )}
        <Button label={t('common.cancel')} text onClick={job.cancel} />
      </div>
      <Bar label={status} done={completed} total={total} />
    </div>
  );
}
