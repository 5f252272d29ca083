import type { ChangeKind } from './changes';
import type { JsonObject } from './json';

/** What kind of value fills a slot of an action. The guided engine knows these kinds, and no tool. */
export type SlotKind =
  | 'file' // an existing file
  | 'loaded-file' // an existing file that is read first
  | 'folder' // an existing folder
  | 'entry' // an existing file or folder
  | 'new-file'
  | 'new-folder'
  | 'destination' // a new name for the entry, or a folder to put it in
  | 'content' // the text of a new file
  | 'addition' // text to go at the end of the loaded file
  | 'passage' // text that is in the loaded file
  | 'replacement'; // what takes the passage's place

/** An easier way to call a tool, for guided mode. */
export interface ProfileAction {
  /** Its name, then other verbs for it. A small model says the verb that it read, whatever it is offered. */
  verbs: [string, ...string[]];

  /** Absent for what the server can't do. Offering that too keeps the model from picking the nearest thing it can. */
  tool?: string;
  /** It gives a file's text, and is how files are loaded. */
  loads?: boolean;
  slots: Record<string, SlotKind>;
  /**
   * The tool's arguments. `{slot}` is a slot's value. Of the first slot, `{name}` is its last part and `{parent}` its
   * folder. Of the loaded file, `{contents}` is the text and `{ending}` an end of it that occurs only once.
   */
  arguments: JsonObject;
  /** What the reply says once the change is made, or why it can't be. */
  report?: string;
}

export interface ProfileExample {
  ask: string;
  decision: { do: string } & Record<string, string>;
  /** The text of the file that was read. */
  says?: string;
  /** The text slots, or the answer. */
  then?: Record<string, string> | string;
}

export interface ToolProfile {
  /** Arguments that hold a path or a list of paths. */
  paths?: string[];
  /** The row's label while it runs and after, with `{argument}` filled in. */
  label?: [string, string];
  /** The result stays true while the files in `paths` are unchanged. */
  reusable?: boolean;
  /** The result is a list of full paths. */
  listsPaths?: boolean;
  /** When this argument is true, the call changes nothing. */
  dryRun?: string;
  change?: ChangeKind;
  /** Several calls in one step become one call of `tool`, which has them all in `list`. */
  batch?: { tool: string; list: string };
  /** It takes every file for UTF-8. */
  readsText?: boolean;
  /** Its structured result has `sources`. */
  cites?: boolean;
}

/** What we know about a particular server. */
export interface Profile {
  /** The names that the server gives in its handshake. */
  servers: string[];
  /** A tool without arguments that lists the server's folders, one a line. */
  foldersTool?: string;
  tools: Record<string, ToolProfile>;
  /** Its tools for documents, which guided mode uses beside another server's actions. */
  documents?: Record<'read' | 'search' | 'table', string>;
  actions: ProfileAction[];
  /** The folder that the examples are about. */
  exampleFiles: string[];
  examples: ProfileExample[];
}
