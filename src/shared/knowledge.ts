/** What Wrenchy knows beyond a chat: memories, earlier chats and skills. */

export interface Memory {
  id: string;
  text: string;
  /** Without one, it holds everywhere. */
  projectId?: string;
  createdAt: number;
}

export type MemoryDraft = Pick<Memory, 'text' | 'projectId'> & { id?: string };

export interface Skill {
  name: string;
  description: string;
}

/** Where facts are saved without the user adding them. While it is off, none is recalled either. */
export const MEMORY_MODES = ['projects', 'everywhere', 'off'] as const;
export const MAX_MEMORY_CHARS = 300;

/** The paths of sources that are no files. */
export const MEMORY_PATH = 'wrenchy:memory';
export const CHAT_PATH = 'wrenchy:chat/';
