import { english, msg, msgIn, withCodes, type Msg } from './i18n';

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
  coded?: { message: Msg };
}

/** Its `message` is the English of its `msg`. */
export class CodedError extends Error {
  constructor(
    readonly msg: Msg,
    options?: ErrorOptions,
  ) {
    super(english(msg), options);
  }
}

/** An error of a kind that callers tell apart. */
export class WrenchyError extends CodedError {
  constructor(
    readonly code: ErrorCode,
    message: Msg,
  ) {
    super(message);
  }
}

export const badInput = (message: Msg): WrenchyError => new WrenchyError('bad-input', message);

export const cancelled = (): WrenchyError => new WrenchyError('cancelled', msg('common.cancelled'));

export const errorFrom = (problem: Problem): WrenchyError => new WrenchyError(problem.code, msgIn(problem, 'message'));

export function msgOf(error: unknown): Msg {
  return error instanceof CodedError ? error.msg : messageOf(error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function problemOf(error: unknown): Problem {
  return { code: error instanceof WrenchyError ? error.code : 'internal', ...withCodes({ message: msgOf(error) }) };
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is WrenchyError {
  return error instanceof WrenchyError && codes.includes(error.code);
}
