import type { Aside } from '../shared/chat';
import type { ToolMode } from '../shared/models';
import type { Objection } from './checks/answer';
import type { CheckedCall } from './tools/check-call';
import type { Build } from './requests/send';

/** What a step may do: anything, only look at things, or only answer. */
export type Leave = 'any' | 'look' | 'answer';

/** One way of getting the next step out of a model. The mode decides only this. */
export interface Decoder {
  readonly mode: ToolMode | 'none';
  /** The room for the folder's listing. */
  readonly listingTokens: number;
  /** The most characters of a result that the model should get. */
  readonly resultChars?: number;
  /** What every request of the chat starts with, and how the conversation is written after it. */
  frame: Build;
  /** What goes before the user's message: the passages and tools that match it. */
  lead(): Promise<Pick<Aside, 'text' | 'sources'>>;
  /** Resolves with the calls to run, or with none once it has streamed an answer. */
  step(leave: Leave): Promise<CheckedCall[]>;
  /** Withdraws the answer, and readies the second try. */
  takeBack(objection: Objection & { reason: string }): Promise<void> | void;
}

/** A share of the window for tools. Uncalibrated, so that the prefix stays the same. Only an overflow moves it. */
export function toolTokens(contextLength: number, overflows: number): number {
  return contextLength * 0.4 * 0.6 ** Math.min(3, overflows);
}
