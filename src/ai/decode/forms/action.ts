import type { JsonObject } from '../../../shared/json';
import type { JsonSchema } from '../../../shared/schema';
import type { Tool } from '../../../shared/tools';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';

export interface Call {
  tool: Tool;
  values: JsonObject;
}

/** What the model is asked in order to carry out an action, narrowed to what exists. */
export interface Form {
  prompt: string;
  schema: JsonSchema;
  maxTokens?: number;
  /** The calls that a filled form stands for, or what the model must be told when it stands for none. */
  read(values: JsonObject): Call[] | { problem: string; final?: boolean };
}

export interface Scene {
  turn: Turn;
  workspace: Workspace;
  /** The files that the plan names, then any others that were opened for it. */
  files: string[];
  /** The paths that the model may choose from. */
  choices: string[];
}

/** Something that a plan can do with the user's folders. */
export interface Action {
  name: string;
  about: string;
  changes?: boolean;
  /** The model plans again once it has seen the result. */
  exploratory?: boolean;
  /** The action exists only while this tool does. */
  tool(workspace: Workspace): Tool | undefined;
  /** Nothing when it has no file to work on. */
  form(scene: Scene, tool: Tool): Promise<Form | undefined> | Form | undefined;
}

export const joinPath = (folder: string, name: string): string =>
  [folder, name].filter((part) => part !== '' && part !== '.').join('/');
