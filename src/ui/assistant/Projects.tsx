import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { MAX_INSTRUCTION_CHARS, type ProjectDraft } from '../../shared/projects';
import { baseName } from '../../shared/text';
import { api } from '../api';
import { ConfirmButton, IconButton } from '../common/buttons';
import { Field } from '../common/Field';
import { Toggle } from '../common/Toggle';
import { useLoaded } from '../state/use-loaded';
import { openAssistant, openDialog, useApp } from '../state/app';
import { enterProject, NEW_PROJECT, removeProject, saveProject } from '../state/projects';
import { Entry, FoldersField, Form, Intro, ModelField, NameField } from './form-parts';

function Switches({
  title,
  names,
  off,
  onChange,
}: {
  title: string;
  names: string[];
  off: string[];
  onChange(off: string[]): void;
}): ReactNode {
  return (
    names.length > 0 && (
      <section className="stack tight">
        <h3>{title}</h3>
        {names.map((name) => (
          <Toggle
            key={name}
            label={name}
            checked={!off.includes(name)}
            onChange={(on) => onChange(on ? off.filter((other) => other !== name) : [...off, name])}
          />
        ))}
      </section>
    )
  );
}

function ProjectForm({ start }: { start: ProjectDraft }): ReactNode {
  const [draft, setDraft] = useState(start);
  const change = (part: Partial<ProjectDraft>): void => setDraft((now) => ({ ...now, ...part }));
  const servers = useApp((state) => state.overview.servers).filter(
    ({ bundled, state }) => !bundled && state.status !== 'off',
  );
  const { value: skills = [] } = useLoaded(() => api('skills.list'));
  const save = async (): Promise<void> => {
    const { id } = await saveProject(draft);
    openDialog(undefined);
    if (!start.id) await enterProject(id);
  };
  return (
    <Form onSubmit={save} onCancel={() => openAssistant('projects')}>
      <NameField value={draft.name} onChange={(name) => change({ name })} />
      <FoldersField value={draft.folders} onChange={(folders) => change({ folders })} />
      <Field label={t('common.instructions')} hint={t('assistant.modelReadsThem')}>
        {(id) => (
          <InputTextarea
            id={id}
            dir="auto"
            rows={4}
            autoResize
            maxLength={MAX_INSTRUCTION_CHARS}
            value={draft.instructions}
            onChange={({ target }) => change({ instructions: target.value })}
          />
        )}
      </Field>
      <ModelField value={draft.model} onChange={(model) => change({ model })} />
      <Switches
        title={t('assistant.serversNewChats')}
        names={servers.map(({ id }) => id)}
        off={draft.serversOff}
        onChange={(serversOff) => change({ serversOff })}
      />
      <Switches
        title={t('assistant.skills')}
        names={skills.map(({ name }) => name)}
        off={draft.skillsOff}
        onChange={(skillsOff) => change({ skillsOff })}
      />
    </Form>
  );
}

export function Projects(): ReactNode {
  const { editing, settings } = useApp();
  if (editing?.project) return <ProjectForm start={editing.project} />;
  return (
    <div className="stack">
      <Intro
        text={t('assistant.chatsProjectShare')}
        action={t('common.newProject')}
        onClick={() => openAssistant('projects', { project: NEW_PROJECT })}
      />
      <ul className="entries">
        {settings.projects.map((project) => (
          <Entry
            key={project.id}
            title={<strong>{project.name}</strong>}
            hint={project.folders.map(baseName).join(', ')}
          >
            <IconButton
              icon="pencil"
              label={t('common.editName', { name: project.name })}
              onClick={() => openAssistant('projects', { project })}
            />
            <ConfirmButton
              label={t('common.deleteName', { name: project.name })}
              question={t('assistant.deleteMemoriesRoutines')}
              onConfirm={() => void removeProject(project.id)}
            />
          </Entry>
        ))}
      </ul>
    </div>
  );
}
