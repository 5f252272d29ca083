import { Tag } from 'primereact/tag';
import type { ReactNode } from 'react';
import { modeFor } from '../../ai/tool-mode';
import { t } from '../../shared/i18n';
import type { ModelInfo, ModelSummary } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { formatBytes } from '../../shared/text';
import { Icon } from '../common/Icon';
import { Select } from '../common/Select';
import { useApp } from '../state/app';
import { glanceAtOllama } from '../state/ollama';
import { chooseModel, modeName, shortName, useModel, useModels } from '../state/models';

export default function ModelPicker({ info }: { info?: ModelInfo }): ReactNode {
  const models = useModels();
  const model = useModel();
  const settings = useApp((state) => state.settings);
  const chosen = model ? modelKey(model) : '';
  const optionFor = (option: ModelSummary): [string, string, ReactNode] => {
    const tested = settings.modelTests[modelKey(option)];
    const facts = [
      settings.endpoints.length > 0 && (settings.endpoints.find(({ id }) => id === option.endpoint)?.title ?? 'Ollama'),
      option.parameterSize,
      option.bytes > 1e6 && formatBytes(option.bytes),
      option.remote && t('common.notComputer'),
      tested && t('models.tested', { mode: modeName(tested.best) }),
    ];
    const detail = (
      <span className="hint">
        {option.remote && <Icon name="cloud" />} {facts.filter(Boolean).join(' · ')}
      </span>
    );
    return [modelKey(option), shortName(option.name), detail];
  };
  const choose = (key: string): void => {
    const picked = models.find((other) => modelKey(other) === key);
    if (picked) void chooseModel(picked);
  };
  return (
    <>
      <Select
        className="model-picker"
        label={t('common.model')}
        value={chosen}
        options={models.map(optionFor)}
        placeholder={model ? shortName(model.name) : models.length > 0 ? t('models.chooseModel') : t('models.noModel')}
        onFocus={glanceAtOllama}
        onChange={choose}
      />
      {model && info && settings.toolsOn && (
        <Tag className="mode" title={t('models.howToolsPutModel')}>
          {modeName(modeFor(model, info, settings))}
        </Tag>
      )}
    </>
  );
}
