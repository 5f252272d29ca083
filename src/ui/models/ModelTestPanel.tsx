import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { testModel } from '../../ai/model-test';
import { t, withCodes } from '../../shared/i18n';
import type { ModelRef } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { formatDuration } from '../../shared/text';
import { api, ipcPorts } from '../api';
import { JobStatus } from '../common/JobStatus';
import { useJob } from '../common/use-job';
import { updateSettings, useApp } from '../state/app';
import { refOf, shortName } from '../state/models';
import { modeName } from './ModelPicker';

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
        <table className="data">
          <thead>
            <tr>
              <th>{t('models.mode')}</th>
              <th>{t('models.passed')}</th>
              <th>{t('common.time')}</th>
            </tr>
          </thead>
          <tbody>
            {tested.scores.map(({ mode, passed, total, seconds }) => (
              <tr key={mode}>
                <td>
                  {modeName(mode)} {mode === tested.best && <span className="tag accent">{t('models.best')}</span>}
                </td>
                <td>{t('common.doneOfTotal', { done: passed, total })}</td>
                <td>{formatDuration(seconds * 1000)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
