import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { testModel } from '../../ai/model-test';
import { t } from '../../shared/i18n';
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
        onProgress: (status, completed, total) => onUpdate({ status, completed, total }),
        signal,
      }).finally(() => api('scratch.reset', {}));
      await updateSettings({ modelTests: { ...useApp.getState().settings.modelTests, [modelKey(model)]: result } });
    });
  return (
    <div className="stack">
      <div className="row">
        <div className="grow">
          <strong>{shortName(model.name)}</strong>
          <div className="hint">{t('The test tries each tool mode on a scratch folder, and remembers the best.')}</div>
        </div>
        <Button label={t('Test this model')} outlined disabled={job.running} onClick={run} />
      </div>
      <JobStatus job={job} bytes={false} />
      {tested && (
        <table className="data">
          <thead>
            <tr>
              <th>{t('Mode')}</th>
              <th>{t('Passed')}</th>
              <th>{t('Time')}</th>
            </tr>
          </thead>
          <tbody>
            {tested.scores.map(({ mode, passed, total, seconds }) => (
              <tr key={mode}>
                <td>
                  {modeName(mode)} {mode === tested.best && <span className="tag accent">{t('Best')}</span>}
                </td>
                <td>{t('{{done}} of {{total}}', { done: passed, total })}</td>
                <td>{formatDuration(seconds * 1000)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
