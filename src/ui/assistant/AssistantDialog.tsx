import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { TabbedDialog } from '../common/TabbedDialog';
import { openAssistant, useApp, type AssistantTab } from '../state/app';
import { Memories } from './Memories';
import { Projects } from './Projects';
import { Routines } from './Routines';
import { Skills } from './Skills';
import { Web } from './Web';
import './assistant.css';

export default function AssistantDialog(): ReactNode {
  return (
    <TabbedDialog<AssistantTab>
      title={t('common.assistant')}
      active={useApp((state) => state.assistantTab)}
      onChange={openAssistant}
      screens={{
        projects: [t('common.projects'), Projects],
        memory: [t('common.memory'), Memories],
        skills: [t('assistant.skills'), Skills],
        routines: [t('assistant.routines'), Routines],
        web: [t('common.web'), Web],
      }}
    />
  );
}
