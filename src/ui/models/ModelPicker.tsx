import { Dropdown } from 'primereact/dropdown';
import type { ReactNode } from 'react';
import { modeFor } from '../../ai/mode';
import { OLLAMA, type ModelInfo, type ModelSummary } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import { useLoaded } from '../common/hooks';
import { modelOf, modelsOf, refreshOllama, updateSettings, useApp } from '../state/app';

export const shortName = (name: string): string => name.replace(/:latest$/, '');

export function useModelInfo(): ModelInfo | undefined {
  const model = useApp(modelOf);
  const key = useApp(({ ollama, settings }) => `${ollama?.state} ${ollama?.host} ${settings.contextLength}`);
  return useLoaded(
    async () => model && api('models.describe', { endpoint: model.endpoint, name: model.name }),
    `${model?.name} ${key}`,
  ).value;
}

export function ModelPicker({ info }: { info?: ModelInfo }): ReactNode {
  const models = useApp(modelsOf);
  const model = useApp(modelOf);
  const settings = useApp((state) => state.settings);
  const describe = (option: ModelSummary): string => {
    const tested = settings.modelTests[modelKey(option)];
    const facts = [
      option.parameterSize,
      option.bytes > 1e6 && formatBytes(option.bytes),
      option.remote && 'not on this machine',
      tested && `tested: ${tested.best}`,
    ];
    return facts.filter(Boolean).join(' · ');
  };
  return (
    <>
      <Dropdown
        className="model-picker"
        ariaLabel="Model"
        value={model?.name}
        options={models}
        optionLabel="name"
        optionValue="name"
        placeholder={model ? shortName(model.name) : 'No model'}
        emptyMessage="No models found"
        scrollHeight="20rem"
        valueTemplate={() => (model ? shortName(model.name) : 'No model')}
        itemTemplate={(option: ModelSummary) => (
          <div>
            <div>{shortName(option.name)}</div>
            <div className="hint">{describe(option)}</div>
          </div>
        )}
        onShow={() => void refreshOllama()}
        onChange={(event) => void updateSettings({ model: { endpoint: OLLAMA, name: event.value as string } })}
      />
      {info?.remote && (
        <span className="tag" title="What you send leaves this machine">
          remote
        </span>
      )}
      {model && info && settings.toolsOn && (
        <span className="tag" title="How tools are put to this model">
          {modeFor(model, info, settings)}
        </span>
      )}
    </>
  );
}
