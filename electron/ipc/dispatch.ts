import { badInput, cancelled, problemOf } from '../../src/shared/errors';

import { joinMsgs, msg, msgOfIssue } from '../../src/shared/i18n';

import type { RouteName } from '../../src/shared/ipc';

import type { Backend, Call, Handlers } from './gate';

import { INPUTS } from './inputs';

interface Routing {
  /** The routes that need only the database. */
  early: Partial<Handlers>;
  /** Loads and starts everything else, the first time that it is called. */
  rest(): Promise<Partial<Handlers>>;
  redact<T>(value: T): T;
}

/** Validates a request, hands it to its route, and answers with a value or a problem. */
export function dispatcher({ early, rest, redact }: Routing): Backend['answer'] {
  return async (route, input, call) => {
    try {
      if (!call || !Object.hasOwn(INPUTS, route)) throw badInput(msg('app.requestRefused'));
      const parsed = INPUTS[route as RouteName].safeParse(input);
      if (!parsed.success)
        throw badInput(
          joinMsgs(
            parsed.error.issues.map(({ path, message }) =>
              msg('app.invalidInput', { fault: msgOfIssue(message), field: path.join('.') || route }),
            ),
          ),
        );
      const handler = early[route as RouteName] ?? (await rest())[route as RouteName];
      return {
        ok: true,
        value: await (handler as (input: unknown, call: Call<unknown>) => unknown)(parsed.data, call),
      };
    } catch (error) {
      return { ok: false, error: redact(problemOf(call?.signal.aborted ? cancelled() : error)) };
    }
  };
}
