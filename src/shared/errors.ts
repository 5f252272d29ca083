export type ErrorCode =
  | 'ollama-down'
  | 'ollama-outdated'
  | 'model-missing'
  | 'out-of-memory'
  | 'stream-broken'
  | 'model-error'
  | 'tools-unsupported'
  | 'call-unparsed'
  | 'context-overflow'
  | 'question-too-long'
  | 'empty-reply'
  | 'schema-ignored'
  | 'library-unreachable'
  | 'folder-missing'
  | 'config-invalid'
  | 'server-unavailable'
  | 'unknown-tool'
  | 'chat-busy'
  | 'storage'
  | 'bad-input'
  | 'cancelled'
  | 'internal';

/** An error as it crosses IPC and is stored. The message names the cause and the next step. */
export interface Problem {
  code: ErrorCode;
  message: string;
}

export class WrenchyError extends Error implements Problem {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function problemOf(error: unknown): Problem {
  return { code: error instanceof WrenchyError ? error.code : 'internal', message: messageOf(error) };
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is WrenchyError {
  return error instanceof WrenchyError && codes.includes(error.code);
}
