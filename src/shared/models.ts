import type { Msg } from './i18n';
import type { JsonObject } from './json';
import type { JsonSchema } from './schema';

export interface ModelRef {
  endpoint: string;
  name: string;
}
/** A model with the context size that a chat asks of it. */
export interface ModelChoice extends ModelRef {
  contextLength?: number;
}

/** The id of the Ollama that Wrenchy finds and starts by itself. */
export const OLLAMA = 'ollama';

/** Another place that serves models. Its key is a secret, and never in here. */
export interface Endpoint {
  id: string;
  kind: 'ollama' | 'openai';
  title: string;
  url: string;
  hasKey: boolean;
  /** As of the last time that the user asked. */
  models: ModelSummary[];
}

/** Without an id it is new. Without a key, the stored one stays; an empty one removes it. */
export type EndpointDraft = Pick<Endpoint, 'kind' | 'title' | 'url'> & { id?: string; key?: string };

/** A model in an Ollama, for the Models tab. */
export interface InstalledModel extends ModelSummary {
  capabilities: string[];
  /** What it was trained for. */
  maxContext?: number;
  loaded?: { bytes: number; gpuShare: number; contextLength?: number; until?: number };
}

export interface Sampling {
  temperature?: number;
  topK?: number;
  topP?: number;
  maxTokens?: number;
}

export const TOOL_MODES = ['native', 'prompt', 'guided'] as const;
export type ToolMode = (typeof TOOL_MODES)[number];

export interface ModelSummary extends ModelRef {
  bytes: number;
  parameterSize?: string;
  /** Prompts leave this machine. */
  remote: boolean;
  /** Kept for the models of a stored endpoint, so that choosing one makes no request. */
  facts?: ModelFacts;
}

/** What an endpoint says of a model, whatever a chat asks of it. */
export interface ModelFacts extends Pick<
  ModelInfo,
  'capabilities' | 'family' | 'parameters' | 'splitsMarks' | 'isGuessed' | 'hasThinkingLevels'
> {
  /** The most that a chat can get, where that is known. */
  maxContext?: number;
  /** What a chat gets unless the user chooses a size. */
  usualContext?: number;
}

export interface ModelInfo {
  capabilities: string[];
  family: string;
  /** Absent when the endpoint doesn't say. */
  parameters?: number;
  /** Its server cuts punctuation off the space before it, which the model never met in training. */
  splitsMarks?: true;
  /** Ollama took its capabilities from words in its Jinja template. */
  isGuessed?: true;
  hasThinkingLevels?: true;
  /** The window that every request to this model uses. */
  contextLength: number;
  remote: boolean;
}

export interface ModelCall {
  id?: string;
  name: string;
  arguments: unknown;
}

export interface ModelMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
  thinking?: string;
  images?: string[];
  calls?: (ModelCall & { arguments: JsonObject })[];
  /** For a tool message: the call that it answers. */
  answers?: { id: string; name: string };
}

export interface ModelTool {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface ChatRequest extends Sampling {
  model: ModelChoice;
  messages: ModelMessage[];
  tools?: ModelTool[];
  format?: JsonSchema;
  think?: boolean | 'low' | 'medium' | 'high';
  /** For Ollama, whose default of 1.1 makes a model change what it should copy. */
  repeatPenalty?: number;
  /** Also report how likely each token and its rivals were. */
  likelihoods?: boolean;
}

export interface TokenLikelihood {
  token: string;
  rivals: { token: string; probability: number }[];
}

export type ChatChunk =
  /** The request exactly as it was sent. */
  | { type: 'sent'; url: string; body: string }
  | { type: 'text'; text: string; likelihoods?: TokenLikelihood[] }
  | { type: 'thinking'; text: string }
  | { type: 'call'; call: ModelCall }
  | { type: 'warning'; message: string; coded?: { message: Msg } }
  /** The request will be sent again after a pause. */
  | { type: 'wait'; message: string; coded?: { message: Msg } }
  | {
      type: 'end';
      cutOff: boolean;
      promptTokens?: number;
      replyTokens?: number;
      /** The time spent writing them. */
      replyMs?: number;
    };

export type OllamaStatus =
  | { state: 'running'; host: string; models: ModelSummary[] }
  | { state: 'stopped'; host: string }
  /** On another machine, so it can't be started from here. */
  | { state: 'unreachable'; host: string }
  | { state: 'missing'; host: string; installer?: { name: string; command: string } };

export interface Recommendation {
  name: string;
  bytes: number;
  why: string;
  coded?: { why: Msg };
  best: boolean;
}

export type ModelSource =
  { kind: 'library'; name: string } | { kind: 'hugging-face'; repository: string } | { kind: 'local'; path: string };

export interface JobProgress {
  status: string;
  completed?: number;
  total?: number;
  /** Something that the user should know once it is done. */
  remark?: string;
  coded?: { status: Msg; remark?: Msg };
}

/** The embedding model that is offered for search. It is small, and knows over a hundred languages. */
export const SEARCH_MODEL = { name: 'embeddinggemma', bytes: 622e6 };
