import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { Tabs } from '../common/controls';
import { Modal } from '../common/Modal';
import { openAssistant, useApp } from '../state/app';
import { Memories } from './Memories';
import { Projects } from './Projects';
import { Routines } from './Routines';
import { Skills } from './Skills';
import { Web } from './Web';
import './assistant.css';

const PANELS = { projects: Projects, memory: Memories, skills: Skills, routines: Routines, web: Web };

export default function AssistantDialog(): ReactNode {
  const tab = useApp((state) => state.assistantTab);
  const Panel = PANELS[tab];
  const tabs = {
    projects: t('common.projects'),
    memory: t('common.memory'),
    skills: t('assistant.skills'),
    routines: t('assistant.routines'),
    web: t('common.web'),
  };
  return (
    <Modal title={t('common.assistant')} className="settings assistant-dialog">
      <Tabs tabs={tabs} active={tab} onChange={openAssistant} />
      <div key={tab} className="settings-panel" role="tabpanel" aria-label={tabs[tab]}>
        <Panel />
      </div>
    </Modal>
  );
}
