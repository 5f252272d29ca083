import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { Icon, IconButton } from '../common/controls';
import { openAssistant, useApp } from '../state/app';
import { useChats } from '../state/chats';
import { enterProject, NEW_PROJECT } from '../state/projects';

export function ProjectList(): ReactNode {
  const projects = useApp((state) => state.settings.projects);
  const listed = useChats((state) => state.projectId);
  if (projects.length === 0)
    return (
      <button type="button" className="nav-item" onClick={() => openAssistant('projects', { project: NEW_PROJECT })}>
        <Icon name="briefcase" />
        {t('common.newProject')}
      </button>
    );
  return (
    <ul className="project-list" aria-label={t('common.projects')}>
      {[undefined, ...projects].map((project) => (
        <li key={project?.id ?? ''} className={project?.id === listed ? 'active' : ''}>
          <button
            type="button"
            className="nav-item grow"
            aria-current={project?.id === listed}
            onClick={() => void enterProject(project?.id)}
          >
            <Icon name={project ? 'briefcase' : 'comments'} />
            <span className="ellipsis" dir="auto">
              {project?.name ?? t('sidebar.allChats')}
            </span>
          </button>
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
