import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { OLLAMA } from '../../shared/models';
import { FolderChips } from '../common/FolderChips';
import { Disclosure } from '../common/Disclosure';
import { Icon } from '../common/Icon';
import { openSettings, useApp } from '../state/app';
import { chooseFolder } from '../state/projects';
import { shortName, useModel, useModels } from '../state/models';
import { GetModel } from './GetModel';
import { OllamaAddress, OllamaSetup } from './OllamaSetup';
import { SearchModel } from './SearchModel';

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

export default function FirstRun(): ReactNode {
  const running = useApp((state) => state.ollama?.state === 'running');
  const chosen = useModel();
  const models = useModels();
  const model = models.length > 0 ? (chosen ?? models[0]) : undefined;
  const hasFolder = useApp((state) => state.settings.folders.length > 0);
  return (
    <div className="messages">
      <div className="column first-run">
        <h2>{t('models.welcomeToWrenchy')}</h2>
        <p className="hint">{t('models.threeStepsModel')}</p>
        <ol>
          <Step number={1} title={t('models.runOllama')} state={running ? 'done' : model ? 'later' : 'now'}>
            <OllamaSetup />
            {!running && (
              <Disclosure summary={<span className="hint">{t('models.ollamaRunsSomewhereElse')}</span>}>
                <OllamaAddress />
              </Disclosure>
            )}
          </Step>
          <Step number={2} title={t('common.getModel')} state={model ? 'done' : running ? 'now' : 'later'}>
            {model ? (
              <>
                <div className="hint">{t('models.isReady', { name: shortName(model.name) })}</div>
                {running && <SearchModel />}
              </>
            ) : (
              <GetModel endpoint={OLLAMA} />
            )}
          </Step>
          <Step number={3} title={t('models.giveFolder')} state={!model ? 'later' : hasFolder ? 'done' : 'now'}>
            <div className="hint">{t('models.modelCanRead')}</div>
            <div className="row wrap">
              <FolderChips />
              {!hasFolder && (
                <Button label={t('common.chooseFolder')} icon="pi pi-folder-open" onClick={() => void chooseFolder()} />
              )}
              <Button
                label={hasFolder ? t('models.startChatting') : t('models.skipForNow')}
                text={!hasFolder}
                onClick={() => useApp.setState({ settingUp: false })}
              />
            </div>
          </Step>
        </ol>
        {!model && (
          <div className="row wrap">
            <Button label={t('models.useAnotherServer')} outlined onClick={() => openSettings('Endpoints')} />
            <Button label={t('models.goWithoutModel')} text onClick={() => useApp.setState({ settingUp: false })} />
          </div>
        )}
      </div>
    </div>
  );
}
