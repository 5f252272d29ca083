import type { ModelRef } from './models';

/** Chats that share folders, instructions and memories. A new one starts with the project's model and servers. */
export interface Project {
  id: string;
  name: string;
  folders: string[];
  instructions: string;
  model: ModelRef | null;
  serversOff: string[];
  skillsOff: string[];
}

export type ProjectDraft = Omit<Project, 'id'> & { id?: string };

export const MAX_INSTRUCTION_CHARS = 8000;

export const projectIn = ({ projects }: { projects: Project[] }, id: string | null | undefined): Project | undefined =>
  projects.find((project) => project.id === id);
