import { Button } from 'primereact/button';
import { Tag } from 'primereact/tag';
import type { ReactNode } from 'react';
import { testModel } from '../../ai/model-test';
import { t, withCodes } from '../../shared/i18n';
import type { ModelRef } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { formatDuration } from '../../shared/text';
import { api, ipcPorts } from '../api';
import { JobStatus } from '../common/JobStatus';
import { SortableTable } from '../common/SortableTable';
import { useJob } from '../common/use-job';
import { updateSettings, useApp } from '../state/app';
import { modeName, refOf, shortName } from '../state/models';

export function ModelTestPanel({ model }: { model: ModelRef }): ReactNode {
  const tested = useApp((state) => state.settings.modelTests[modelKey(model)]);
  const job = useJob('test a model');
  const run = (): void =>
    job.run(async ({ signal, onUpdate }) => {
      const result = await testModel({
        model: refOf(model),
        ports: ipcPorts({ scratch: true }),
        resetFolder: (files) => api('scratch.reset', { files }),
        onProgress: (status, completed, total) => onUpdate({ ...withCodes({ status }), completed, total }),
        signal,
      }).finally(() => api('scratch.reset', {}));
      await updateSettings({ modelTests: { ...useApp.getState().settings.modelTests, [modelKey(model)]: result } });
    });
  return (
    <div className="stack">
      <div className="row">
        <div className="grow">
          <strong>{shortName(model.name)}</strong>
          <div className="hint">{t('models.testTriesEach')}</div>
        </div>
        <Button label={t('models.testThisModel')} outlined disabled={job.running} onClick={run} />
      </div>
      <JobStatus job={job} bytes={false} />
      {tested && (
        <SortableTable
          label={t('models.testThisModel')}
          columns={[t('models.mode'), t('models.passed'), t('common.time')]}
          rows={tested.scores.map(({ mode, passed, total, seconds }) => [
            modeName(mode),
            t('common.doneOfTotal', { done: passed, total }),
            formatDuration(seconds * 1000),
          ])}
          cell={(row, column) =>
            column === 0 && tested.scores[row]?.mode === tested.best ? (
              <>
                {modeName(tested.best)} <Tag className="accent">{t('models.best')}</Tag>
              </>
            ) : undefined
          }
        />
      )}
    </div>
  );
}
