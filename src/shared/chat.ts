import type { Preview } from './changes';
import type { Problem } from './errors';
import { isMsg, msg, msgIn, withCodes, type Msg } from './i18n';
import type { JsonObject } from './json';
import type { ModelRef, ToolMode } from './models';
import type { Product } from './products';
import type { ChatOptions } from './settings';
import type { Progress, Source } from './tools';

export type ToolStatus =
  | { state: 'awaiting-approval'; preview?: Preview }
  | { state: 'running'; progress?: Progress }
  | {
      state: 'done' | 'failed';
      /** What the model was given: all of the result, or an excerpt. */
      result: string;
      whole: boolean;
      /** The stored call, which holds the whole result. Absent for the engine's own tools. */
      callId?: string;
      durationMs: number;
      reused?: boolean;
      sources?: Source[];
      /** What a change or a job came to, in Wrenchy's words. */
      summary?: string;
      coded?: { result?: Msg; summary?: Msg };
    }
  /** Never sent to the server. */
  | { state: 'invalid'; fault: string; coded?: { fault: Msg } }
  | { state: 'denied'; reason?: string }
  | { state: 'stopped' }
  | { state: 'interrupted' };

export type Label = [doing: Msg, done: Msg];

export interface ToolPart {
  type: 'tool';
  id: string;
  /** Calls of one step were made together. */
  step: number;
  server: string;
  name: string;
  arguments: JsonObject;
  /** It may change something. */
  changes: boolean;
  /** Plain words for the call while it runs and after. */
  label: [string, string];
  coded?: { label: Label };
  /** In guided mode, the plan that led to the call. */
  decision?: JsonObject;
  product?: Product;
  /** The server's resource that holds the tool's interface. */
  app?: string;
  /** The model's replies so far in a job that has not finished, from which it is taken up again. */
  work?: JsonObject;
  status: ToolStatus;
}

export interface Attachment {
  type: 'attachment';
  name: string;
  text: string;
  images?: string[];
  /** A workbook's own bytes in base64, for the table tools. */
  data?: string;
}

export interface Notice {
  type: 'notice';
  text: string;
  coded?: { text: Msg };
  /** The memory that it tells of. */
  memoryId?: string;
}

export type Part = { type: 'text'; text: string } | { type: 'thinking'; text: string } | Notice | Attachment | ToolPart;

/**
 * What the engine and the model said to each other beside the visible reply. It is stored so that every later request
 * repeats it exactly, which keeps the model's cache.
 */
export interface Aside {
  /** A `system` one is the folder's listing, which the chat's later turns use too. */
  role: 'system' | 'user' | 'assistant';
  text: string;
  /** It goes before the user's message. */
  leads?: boolean;
  /** It comes from outside the chat's view, such as from memory, and is shown on clean pages too. */
  recalled?: boolean;
  /** It belongs to a step under a schema, and is left out for a model that calls tools freely. */
  guided?: boolean;
  /** The passages that the text quotes. */
  sources?: Source[];
  /** For a listing: what it was made for, and every path, if they are few. */
  listed?: { key: string; paths?: string[] };
  /** It is the model's notes on the results of these calls, which no longer fit. */
  replaces?: string[];
}

export type DoneReason = 'answered' | 'step-limit' | 'repeating' | 'stopped' | 'error';

export interface ContextUsage {
  limit: number;
  instructions: number;
  tools: number;
  history: number;
  attachments: number;
  /** The oldest message that the model still sees, when earlier ones no longer fit. */
  startsAt?: string;
}

/** Notes on the messages that come `before` one, and no longer fit. */
export interface Summary {
  text: string;
  before: string;
}

export interface Message {
  id: string;
  parentId: string | null;
  role: 'user' | 'assistant';
  createdAt: number;
  parts: Part[];
  state: 'sent' | 'running' | 'interrupted' | DoneReason;
  model?: ModelRef;
  error?: Problem;
  usage?: ContextUsage;
  /** Each with the number of parts that came before it. */
  asides?: (Aside & { at: number })[];
  summary?: Summary;
  /** The rule that answered, in place of a model. */
  shortcut?: string;
  speed?: { tokens: number; ms: number };
  /** As loaded, not as stored: the ids of this message and its alternatives, oldest first, if it has any. */
  branches?: string[];
}

export interface Chat {
  id: string;
  title: string;
  updatedAt: number;
  /** Servers that are switched off for this chat. */
  serversOff: string[];
  pinned?: boolean;
  options?: ChatOptions;
  /** The model that was last picked for it, or used in it. */
  model?: ModelRef;
  /** In a change, null takes the chat out of its project. */
  projectId?: string | null;
}

export type ChatChange = Partial<Pick<Chat, 'title' | 'pinned' | 'options' | 'serversOff' | 'model' | 'projectId'>>;

export interface Draft {
  text: string;
  attachments: Attachment[];
}

export type Approval =
  | {
      choice: 'once' | 'always';
      /** Steps of the preview to leave out. */
      skip?: number[];
    }
  | { choice: 'deny'; reason?: string };

/** What any window may tell the one that runs a chat's turn: an answer to an approval or, without one, to stop. */
export interface TurnOrder {
  chatId: string;
  answer?: { callId: string; approval: Approval };
}

export interface SearchHit {
  chatId: string;
  title: string;
  /** Absent when only the title matches. */
  messageId?: string;
  /** The text before the match, the match, and the text after it. */
  snippet: [string, string, string];
  at: number;
}

export type TurnEvent =
  | { type: 'step'; step: number; maxSteps: number; mode: ToolMode | 'none' }
  | { type: 'text'; text: string }
  | { type: 'thinking'; text: string }
  /** The text of this step so far turned out to be thinking, or a draft that failed a check. */
  | { type: 'rethink' }
  | Notice
  | ({ type: 'aside' } & Aside)
  /** A call in its newest state. */
  | ToolPart
  | { type: 'context'; usage: ContextUsage }
  | { type: 'summary'; summary: Summary }
  | { type: 'shortcut'; name: string }
  /** What one request wrote, and how long that took. */
  | { type: 'speed'; tokens: number; ms: number }
  | { type: 'done'; reason: DoneReason; text: string; error?: Problem };

export const MAX_MESSAGE_CHARS = 2_000_000;

export function isToolPart(part: Part): part is ToolPart {
  return part.type === 'tool';
}

export function textIn(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');
}

/** The parts since the last call. */
export function afterLastCall(parts: Part[]): Part[] {
  return parts.slice(parts.findLastIndex(isToolPart) + 1);
}

function endOpenCalls(parts: Part[], state: 'stopped' | 'interrupted'): Part[] {
  return parts.map((part) =>
    isToolPart(part) && (part.status.state === 'running' || part.status.state === 'awaiting-approval')
      ? { ...part, status: { state } }
      : part,
  );
}

export function interrupt(message: Message): Message {
  return { ...message, state: 'interrupted', parts: endOpenCalls(message.parts, 'interrupted') };
}

/** The one way that events become a message: in the engine, on screen and on disk. */
export function applyEvent(message: Message, event: TurnEvent): Message {
  const { parts } = message;
  const last = parts.at(-1);
  switch (event.type) {
    case 'text':
    case 'thinking':
      return last?.type === event.type
        ? { ...message, parts: parts.with(-1, { type: event.type, text: last.text + event.text }) }
        : { ...message, parts: [...parts, event] };
    case 'rethink':
      return last?.type === 'text' ? { ...message, parts: parts.with(-1, { ...last, type: 'thinking' }) } : message;
    case 'notice':
      return { ...message, parts: [...parts, event] };
    case 'tool': {
      const index = parts.findIndex((part) => isToolPart(part) && part.id === event.id);
      return { ...message, parts: index < 0 ? [...parts, event] : parts.with(index, event) };
    }
    case 'aside': {
      const { type, ...aside } = event;
      return { ...message, asides: [...(message.asides ?? []), { ...aside, at: parts.length }] };
    }
    case 'context':
      return { ...message, usage: event.usage };
    case 'summary':
      return { ...message, summary: event.summary };
    case 'shortcut':
      return { ...message, shortcut: event.name };
    case 'speed': {
      const { tokens = 0, ms = 0 } = message.speed ?? {};
      return { ...message, speed: { tokens: tokens + event.tokens, ms: ms + event.ms } };
    }
    case 'done':
      return { ...message, state: event.reason, error: event.error, parts: endOpenCalls(parts, 'stopped') };
    case 'step':
      return message;
  }
}

export const noticeOf = (text: Msg): Notice => ({ type: 'notice', ...withCodes({ text }) });

export function plainLabel(name: string): Label {
  return [msg('labels.running', { name }), msg('labels.ran', { name })];
}

/** Whether a profile says what the call does. */
export function hasOwnLabel({ name, label, coded }: ToolPart): boolean {
  // Chats from before the codes have only this English.
  return coded ? !isMsg(coded.label?.[0], 'labels.running') : label[0] !== `Running ${name}`;
}

/** Why a call failed or did not run. */
export function failureOf({ status }: ToolPart): Msg | undefined {
  if (status.state === 'failed') return msgIn(status, 'result');
  return status.state === 'invalid' ? msgIn(status, 'fault') : undefined;
}

export interface Change {
  id: string;
  made: boolean;
  verdict: 'changed' | 'notChanged' | 'mayHaveChanged';
  text: Msg;
}

/** What a turn changed or failed to change, from its calls and never from the model's words. */
export function changesIn(parts: Part[]): Change[] {
  return parts.filter(isToolPart).flatMap((part): Change[] => {
    const {
      id,
      changes,
      status: { state },
    } = part;
    const [doing, done] = msgIn(part, 'label');
    if (!changes || state === 'running' || state === 'awaiting-approval') return [];
    if (state === 'done')
      return [{ id, made: true, verdict: hasOwnLabel(part) ? 'changed' : 'mayHaveChanged', text: done }];
    const text = {
      failed: msg('labels.failed', { label: doing }),
      invalid: msg('labels.invalid', { label: doing }),
      denied: msg('labels.denied', { label: doing }),
      stopped: msg('labels.stopped', { label: doing }),
      interrupted: msg('labels.interrupted', { label: doing }),
    }[state];
    const verdict = state === 'stopped' || state === 'interrupted' ? 'mayHaveChanged' : 'notChanged';
    return [{ id, made: false, verdict, text }];
  });
}

/** Without a chat, a new one is made. Without parts, the model goes on from where the chat ends. */
export interface TurnRequest {
  chatId?: string;
  /** Starts a branch after this message, or with `null` at the start, instead of going on at the end. */
  parentId?: string | null;
  parts: Part[];
  /** Absent when there is none, which a shortcut doesn't need. */
  model?: ModelRef;
  /** These three are for a new chat. */
  projectId?: string | null;
  serversOff: string[];
  options?: ChatOptions;
}

export interface TurnStart {
  chat: Chat;
  question?: Message;
  reply: Message;
}
