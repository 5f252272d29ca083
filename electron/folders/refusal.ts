import { CodedError } from '../../src/shared/errors';

/** Why a change can't be made. Its message is for the model and the user alike. */
export class Refusal extends CodedError {}
