import type { Approval, Attachment, ToolPart } from '../shared/chat';
import type { Memory, MemoryDraft, Skill } from '../shared/knowledge';
import type { ChatChunk, ChatRequest, ModelChoice, ModelInfo } from '../shared/models';
import type { Shortcut } from '../shared/shortcuts';
import type {
  CallOutcome,
  CallRequest,
  Excerpt,
  ExcerptRequest,
  FolderListing,
  LikenessRequest,
  PassageRequest,
  Progress,
  Source,
  Toolbox,
  ToolResult,
} from '../shared/tools';

interface ModelPort {
  describe(model: ModelChoice): Promise<ModelInfo>;
  chat(request: ChatRequest, signal: AbortSignal): AsyncIterable<ChatChunk>;
}

export interface ToolPort {
  toolbox(options?: { forAttachments?: boolean }): Promise<Toolbox>;
  /** Puts an attached table where the tools can read it, and gives its path. */
  keep(attachment: Attachment): Promise<string>;
  listing(server: string): Promise<FolderListing>;
  /** How each of a server's files begins. */
  openings(server: string, paths: string[]): Promise<string[]>;
  call(
    request: CallRequest,
    options: { signal: AbortSignal; onProgress(progress: Progress): void },
  ): Promise<CallOutcome>;
  excerpt(request: ExcerptRequest): Promise<Excerpt>;
  /** A finished call's whole result. */
  result(callId: string): Promise<ToolResult>;
}

type Search = { query: string; projectId?: string };

interface KnowledgePort {
  /** The memories that bear on a message. */
  recall(search: Search, signal: AbortSignal): Promise<string[]>;
  /** Passages of the project's chats, but for the one that is left out. */
  searchChats(search: Search & { except?: string }, signal: AbortSignal): Promise<Source[]>;
  remember(draft: MemoryDraft): Promise<Memory>;
  skills(): Promise<Skill[]>;
  readSkill(request: { name: string; file?: string }): Promise<string>;
}

/** What the engine did and why, for the console. */
export type Trace =
  | { kind: 'note'; text: string }
  | { kind: 'offer'; offered: string[]; leftOut: { name: string; why: string }[] }
  | { kind: 'request'; url: string; body: string }
  | { kind: 'reply'; raw: string; ms: number; firstTokenMs?: number; promptTokens?: number; replyTokens?: number }
  | { kind: 'detected'; dialect: string; written: string; checked: string };

/** All that the engine knows of the world. In the window these are IPC; elsewhere they are the services. */
export interface Ports {
  model: ModelPort;
  tools: ToolPort;
  knowledge?: KnowledgePort;
  approve(call: ToolPart): Promise<Approval>;
  shortcuts?(): Promise<Shortcut[]>;
  /** The parts of a long attachment that best match a question. */
  passages?(request: PassageRequest, signal: AbortSignal): Promise<string>;
  /** How like a query each text is in meaning, from -1 to 1. Undefined where the app has no search model. */
  likeness?(request: LikenessRequest, signal: AbortSignal): Promise<number[] | undefined>;
}
