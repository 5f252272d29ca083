import type { CheckedCall } from './calls/check';

/** One way of getting the next step out of a model. */
export interface Planner {
  /** Resolves with the calls to run, or with none once it has streamed an answer. `last`: it must answer. */
  step(last: boolean): Promise<CheckedCall[]>;
  /** Has the model read as much of the next request as is known before the user has finished typing. */
  headStart(): Promise<void>;
  /** The most characters of a result that this planner wants to show the model. */
  resultChars?: number;
}
