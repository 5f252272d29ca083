import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { OLLAMA } from '../../shared/models';
import { Field } from '../common/Field';
import { Select } from '../common/Select';
import { GetModel } from '../models/GetModel';
import { InstalledModels } from '../models/InstalledModels';
import { ModelTestPanel } from '../models/ModelTestPanel';
import { OllamaAddress, OllamaSetup } from '../models/OllamaSetup';
import { SearchModel } from '../models/SearchModel';
import { useApp } from '../state/app';
import { useModel } from '../state/models';
import { Choice } from './Choice';

export function Models(): ReactNode {
  const model = useModel();
  const { ollama, settings } = useApp();
  const [endpoint, setEndpoint] = useState(OLLAMA);
  const others = settings.endpoints.filter(({ kind }) => kind === 'ollama');
  const running = ollama?.state === 'running';
  const minutes = (count: number): [number, string] => [count, t('settings.minutes', { count })];
  return (
    <div className="stack loose">
      {others.length > 0 && (
        <Field label={t('settings.modelsOf')} inline>
          {(id) => (
            <Select
              id={id}
              value={endpoint}
              options={[[OLLAMA, 'Ollama'], ...others.map((other) => [other.id, other.title] as const)]}
              onChange={setEndpoint}
            />
          )}
        </Field>
      )}
      {(running || endpoint !== OLLAMA) && (
        <>
          <InstalledModels key={`${endpoint} ${ollama?.host}`} endpoint={endpoint} />
          {endpoint === OLLAMA && <SearchModel />}
          <Choice
            name="keepAlive"
            label={t('settings.keepModelLoaded')}
            hint={t('settings.loadedModelAnswersOnce')}
            options={[
              [0, t('settings.ollamaDefault')],
              ...[1, 15, 60, 240].map(minutes),
              [-1, t('settings.untilIUnload')],
            ]}
          />
          <section className="stack tight">
            <h3>{t('common.getModel')}</h3>
            <GetModel endpoint={endpoint} />
          </section>
        </>
      )}
      {model && (running || model.endpoint !== OLLAMA) && <ModelTestPanel model={model} />}
      {endpoint === OLLAMA && (
        <section className="stack tight">
          <OllamaAddress />
          <OllamaSetup />
        </section>
      )}
    </div>
  );
}
