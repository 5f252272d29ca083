import type { ReactNode } from 'react';
import { modeFor } from '../../ai/mode';
import { t } from '../../shared/i18n';
import { OLLAMA, type ModelInfo, type ModelSummary, type ToolMode } from '../../shared/models';
import { modelKey } from '../../shared/settings';
import { formatBytes } from '../../shared/text';
import { Icon, ShownChoice } from '../common/controls';
import { keepEscape } from '../common/keyboard';
import { useApp } from '../state/app';
import { glanceAtOllama } from '../state/ollama';
import { chooseModel, shortName, useModel, useModels } from '../state/models';

export function modeName(mode: ToolMode): string {
  return { native: t('models.native'), prompt: t('models.prompt'), guided: t('models.guided') }[mode];
}

export function ModelPicker({ info }: { info?: ModelInfo }): ReactNode {
  const models = useModels();
  const model = useModel();
  const settings = useApp((state) => state.settings);
  const chosen = model ? modelKey(model) : '';
  const optionFor = (option: ModelSummary): ReactNode => {
    const tested = settings.modelTests[modelKey(option)];
    const facts = [
      option.parameterSize,
      option.bytes > 1e6 && formatBytes(option.bytes),
      option.remote && t('common.notComputer'),
      tested && t('models.tested', { mode: modeName(tested.best) }),
    ];
    return (
      <option key={option.name} value={modelKey(option)}>
        {option.remote && <Icon name="cloud" />}
        <span className="ellipsis">{shortName(option.name)}</span>{' '}
        <span className="hint">{facts.filter(Boolean).join(' · ')}</span>
      </option>
    );
  };
  const groups = [{ id: OLLAMA, title: 'Ollama' }, ...settings.endpoints].flatMap(({ id, title }) => {
    const own = models.filter(({ endpoint }) => endpoint === id);
    return own.length > 0
      ? [
          <optgroup key={id} label={title}>
            {own.map(optionFor)}
          </optgroup>,
        ]
      : [];
  });
  const choose = (key: string): void => {
    const picked = models.find((other) => modelKey(other) === key);
    if (picked) void chooseModel(picked);
  };
  return (
    <>
      <select
        className="model-picker"
        aria-label={t('common.model')}
        value={chosen}
        onFocus={glanceAtOllama}
        onKeyDown={keepEscape}
        onChange={(event) => choose(event.target.value)}
      >
        <ShownChoice />
        {!models.some((other) => modelKey(other) === chosen) && (
          <option value={chosen} disabled>
            {model ? shortName(model.name) : models.length > 0 ? t('models.chooseModel') : t('models.noModel')}
          </option>
        )}
        {settings.endpoints.length > 0 ? groups : models.map(optionFor)}
      </select>
      {model && info && settings.toolsOn && (
        <span className="tag mode" title={t('models.howToolsPutModel')}>
          {modeName(modeFor(model, info, settings))}
        </span>
      )}
    </>
  );
}
