import type { ReactNode } from 'react';
import { GetModel } from '../models/GetModel';
import { ModelTestPanel } from '../models/ModelTestPanel';
import { OllamaAddress, OllamaSetup } from '../models/OllamaSetup';
import { modelOf, useApp } from '../state/app';

export function Models(): ReactNode {
  const model = useApp(modelOf);
  const running = useApp((state) => state.ollama?.state === 'running');
  return (
    <div className="stack loose">
      {running && model && <ModelTestPanel model={model} />}
      <section className="stack tight">
        <OllamaAddress />
        <OllamaSetup />
      </section>
      {running && (
        <section className="stack tight">
          <h3>Get a model</h3>
          <GetModel />
        </section>
      )}
    </div>
  );
}
