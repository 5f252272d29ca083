/** The open chat's project, and its folders: the project's, or outside any those of the settings. */
import { projectIn, type Project, type ProjectDraft } from '../../shared/projects';
import { api } from '../api';
import { updateSettings, useApp } from './app';
import { newChat, refreshChats, useChats } from './chats';

export const NEW_PROJECT: ProjectDraft = {
  name: '',
  folders: [],
  instructions: '',
  model: null,
  serversOff: [],
  skillsOff: [],
};

export const currentProject = (): Project | undefined =>
  projectIn(useApp.getState().settings, useChats.getState().open.projectId);
/** For a request to the tools. */
export const currentScope = (): { projectId?: string } => ({ projectId: currentProject()?.id });
const currentFolders = (): string[] => (currentProject() ?? useApp.getState().settings).folders;

export function useProject(): Project | undefined {
  const id = useChats((state) => state.open.projectId);
  return useApp(({ settings }) => projectIn(settings, id));
}

export function useFolders(): string[] {
  const chosen = useApp(({ settings }) => settings.folders);
  return useProject()?.folders ?? chosen;
}

export async function saveProject(draft: ProjectDraft): Promise<Project> {
  const project = await api('projects.save', draft);
  useApp.setState({ settings: await api('settings.get') });
  return project;
}

/** Lists its chats and starts a new one in it. Without an id, all chats are listed. */
export async function enterProject(projectId: string | undefined): Promise<void> {
  useChats.setState({ projectId });
  await Promise.all([newChat(), refreshChats()]);
}

export async function removeProject(id: string): Promise<void> {
  await api('projects.remove', { id });
  const { projectId, open } = useChats.getState();
  if (projectId === id) await enterProject(undefined);
  else if (open.projectId === id) useChats.setState({ open: { ...open, projectId: undefined } });
}

async function setFolders(folders: string[]): Promise<void> {
  const project = currentProject();
  await (project ? saveProject({ ...project, folders }) : updateSettings({ folders }));
}

export async function chooseFolder(): Promise<void> {
  const folder = await api('app.choose', { kind: 'folder' });
  if (!folder) return;
  await setFolders([...new Set([...currentFolders(), folder])]);
  await updateSettings({ toolsOn: true });
}

export const removeFolders = (gone: string[]): Promise<void> =>
  setFolders(currentFolders().filter((folder) => !gone.includes(folder)));
