import type { Entry } from '../transcript';

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** What a task gives a method to work with. */
export interface Setting {
  servers: Record<string, Launch>;
  /** The user's folder, if the task has one. */
  folder?: string;
  /** A window that Wrenchy is held to. */
  contextLength?: number;
}

export interface Answer {
  text: string;
  error?: string;
}

/** One conversation, with its servers running. */
interface Chat {
  /** Has the model read all that comes before the first message. */
  headStart(signal: AbortSignal): Promise<void>;
  /** `onCall` is told as soon as a call is complete, before it runs. */
  send(text: string, signal: AbortSignal, onCall: () => void): Promise<Answer>;
  close(): Promise<void>;
}

/** One way to give a model tools. */
export interface Method {
  name: 'wrenchy' | 'native';
  /** How it differs from its defaults, in words. Empty if it doesn't. */
  variant: string;
  open(setting: Setting, log: (entry: Entry) => void): Promise<Chat>;
}
