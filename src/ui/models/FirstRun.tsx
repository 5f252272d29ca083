import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { FolderChips } from '../chat/Header';
import { Disclosure, Icon } from '../common/controls';
import { chooseFolder, modelOf, modelsOf, useApp } from '../state/app';
import { GetModel } from './GetModel';
import { shortName } from './ModelPicker';
import { OllamaAddress, OllamaSetup } from './OllamaSetup';

function Step({
  number,
  title,
  state,
  children,
}: {
  number: number;
  title: string;
  state: 'done' | 'now' | 'later';
  children: ReactNode;
}): ReactNode {
  return (
    <li className={`step ${state}`}>
      <span className="step-number">{state === 'done' ? <Icon name="check" /> : number}</span>
      <div className="grow stack tight">
        <h3>{title}</h3>
        {state !== 'later' && children}
      </div>
    </li>
  );
}

export function FirstRun(): ReactNode {
  const running = useApp((state) => state.ollama?.state === 'running');
  const model = useApp((state) => (modelsOf(state).length > 0 ? modelOf(state) : undefined));
  const hasFolder = useApp((state) => state.settings.folders.length > 0);
  return (
    <div className="messages">
      <div className="column first-run">
        <h2>Welcome to Wrenchy</h2>
        <p className="hint">
          Three steps, and a model on this computer can work with your files. Nothing is installed or downloaded until
          you say so.
        </p>
        <ol>
          <Step number={1} title="Run Ollama" state={running ? 'done' : 'now'}>
            <OllamaSetup />
            {!running && (
              <Disclosure summary={<span className="hint">Ollama runs somewhere else</span>}>
                <OllamaAddress />
              </Disclosure>
            )}
          </Step>
          <Step number={2} title="Get a model" state={model ? 'done' : running ? 'now' : 'later'}>
            {model ? <div className="hint">{`${shortName(model.name)} is ready.`}</div> : <GetModel />}
          </Step>
          <Step number={3} title="Give it a folder" state={!model ? 'later' : hasFolder ? 'done' : 'now'}>
            <div className="hint">The model can read the files in it, and asks before it changes any.</div>
            <div className="row wrap">
              <FolderChips />
              {!hasFolder && (
                <Button label="Choose a folder" icon="pi pi-folder-open" onClick={() => void chooseFolder()} />
              )}
              <Button
                label={hasFolder ? 'Start chatting' : 'Skip for now'}
                text={!hasFolder}
                onClick={() => useApp.setState({ settingUp: false })}
              />
            </div>
          </Step>
        </ol>
      </div>
    </div>
  );
}
