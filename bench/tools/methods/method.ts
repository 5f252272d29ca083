import type { ServerKind } from '../suite';

export interface Call {
  name: string;
  arguments: Record<string, unknown>;
}
export interface ToolSpec {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
}
export interface Reply {
  text: string;
  transcript: unknown[];
  /** From sending the last message to its first complete call. */
  firstCallMs?: number;
}

/** A method with its servers running. */
export interface Session {
  /** Sends the messages one after another in a new chat. */
  chat(messages: string[]): Promise<Reply>;
  /** Loads the model with the options that the method uses, leaving nothing useful in its cache. */
  loadModel?(): Promise<void>;
  /** What the method does while a user types, if anything. */
  headStart?(): Promise<void>;
  close(): Promise<void>;
}

/** One way to give a model tools. */
export interface Method {
  name: string;
  /** Results recorded under another version are run again. */
  version: string;
  open(servers: ServerKind[], folder: string): Promise<Session>;
  /** The calls made in the first step, given tools that are never run. */
  firstCalls(question: string, tools: ToolSpec[]): Promise<{ calls: Call[]; transcript: unknown[] }>;
}
