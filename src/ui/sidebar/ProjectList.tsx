import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { IconButton } from '../common/buttons';
import { openAssistant, useApp } from '../state/app';
import { useChats } from '../state/chats';
import { enterProject, NEW_PROJECT } from '../state/projects';
import { NavButton } from './NavButton';

export function ProjectList(): ReactNode {
  const projects = useApp((state) => state.settings.projects);
  const listed = useChats((state) => state.projectId);
  if (projects.length === 0)
    return (
      <NavButton
        icon="briefcase"
        label={t('common.newProject')}
        onClick={() => openAssistant('projects', { project: NEW_PROJECT })}
      />
    );
  return (
    <ul className="project-list" aria-label={t('common.projects')}>
      {[undefined, ...projects].map((project) => (
        <li key={project?.id ?? ''} className={project?.id === listed ? 'active' : ''}>
          <NavButton
            icon={project ? 'briefcase' : 'comments'}
            label={project?.name ?? t('sidebar.allChats')}
            aria-current={project?.id === listed}
            onClick={() => void enterProject(project?.id)}
          />
          <IconButton
            icon={project ? 'pencil' : 'plus'}
            label={project ? t('common.editName', { name: project.name }) : t('common.newProject')}
            onClick={() => openAssistant('projects', { project: project ?? NEW_PROJECT })}
          />
        </li>
      ))}
    </ul>
  );
}
