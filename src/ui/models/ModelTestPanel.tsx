import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { testModel } from '../../ai/model-test';
import type { ModelRef } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { formatDuration } from '../../shared/text';
import { api, ipcPorts } from '../api';
import { JobStatus } from '../common/controls';
import { useJob } from '../common/hooks';
import { updateSettings, useApp } from '../state/app';
import { shortName } from './ModelPicker';

export function ModelTestPanel({ model }: { model: ModelRef }): ReactNode {
  const tested = useApp((state) => state.settings.modelTests[modelKey(model)]);
  const job = useJob('test a model');
  const run = (): void =>
    job.run(async ({ signal, onUpdate }) => {
      const result = await testModel({
        model: { endpoint: model.endpoint, name: model.name },
        ports: ipcPorts(true),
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
          <div className="hint">The test tries each tool mode on a scratch folder, and remembers the best.</div>
        </div>
        <Button label="Test this model" outlined disabled={job.running} onClick={run} />
      </div>
      <JobStatus job={job} bytes={false} />
      {tested && (
        <table className="data">
          <thead>
            <tr>
              <th>Mode</th>
              <th>Passed</th>
              <th>Time</th>
            </tr>
          </thead>
          <tbody>
            {tested.scores.map(({ mode, passed, total, seconds }) => (
              <tr key={mode}>
                <td>
                  {mode} {mode === tested.best && <span className="tag accent">Best</span>}
                </td>
                <td>{`${passed} of ${total}`}</td>
                <td>{formatDuration(seconds * 1000)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
