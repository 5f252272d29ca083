import type { CheckedCall } from './calls/check';
import type { Build } from './request';

/** One way of getting the next step out of a model. */
export interface Planner {
  /** Resolves with the calls to run, or with none once it has streamed an answer. `last`: it must answer. */
  step(last: boolean): Promise<CheckedCall[]>;
  /** As much of the turn's first request as is known before the user has finished typing. */
  opening(): Promise<Build>;
  /** The most characters of a result that this planner wants to show the model. */
  resultChars?: number;
}
