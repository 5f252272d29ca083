/**
 * Providers refuse different parts of a request, by model, and change their minds between versions. So nothing is
 * listed by provider: a refusal that names a part is answered by sending the request again without it.
 */
import { msg, type Msg } from '../../../src/shared/i18n';
import { canonical } from '../../../src/shared/json';
import type { Body, WireMessage } from './body';

export interface Concession {
  /** Matches the refusal that calls for it. */
  when: RegExp;
  /** The request with the concession made, which is equal to it where there is nothing to give up. */
  make(body: Body): Body;
  /** It is made again only for the same value of this, since the value may be all that was wrong. */
  parameter?: string;
  /** Completes "The model …", where the user would notice. */
  warning?: (model: string) => Msg;
}

const without = (parameter: string, warning?: (model: string) => Msg, ...companions: string[]): Concession => ({
  when: new RegExp(parameter.replaceAll('_', '[_ -]?'), 'i'),
  make: (body) => ({ ...body, ...Object.fromEntries([parameter, ...companions].map((name) => [name, undefined])) }),
  parameter,
  warning,
});

const inMessages = (when: RegExp, change: (message: WireMessage) => WireMessage): Concession => ({
  when,
  make: (body) => ({ ...body, messages: body.messages.map(change) }),
});

/** Google's documented stand-in, for a call made by another model or before a restart. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** A refusal that names several gets the first. */
const CONCESSIONS: Concession[] = [
  {
    when: /max_completion_tokens/,
    make: ({ max_tokens, ...body }) => (max_tokens ? { ...body, max_completion_tokens: max_tokens } : body),
  },
  {
    when: /reasoning_effort to \W?none/,
    make: (body) => (body.tools ? { ...body, reasoning_effort: 'none' } : body),
    warning: (model) => msg('endpoints.reasoningOff', { model }),
  },
  without('stream_options'),
  without('chat_template_kwargs'),
  without('reasoning_effort'),
  without('logprobs', undefined, 'top_logprobs'),
  without('top_k', (model) => msg('endpoints.noTopK', { model })),
  without('top_p', (model) => msg('endpoints.noTopP', { model })),
  without('temperature', (model) => msg('endpoints.noTemperature', { model })),
  without('max_tokens', (model) => msg('endpoints.noReplyLength', { model })),
  without('max_completion_tokens', (model) => msg('endpoints.noReplyLength', { model })),
  { ...without('response_format', (model) => msg('endpoints.noSchema', { model })), parameter: undefined },
  inMessages(/reasoning_content/, ({ reasoning_content, ...message }) => message),
  inMessages(/\breasoning\b/, ({ reasoning, ...message }) => message),
  inMessages(/thought_?signature/i, (message) => ({
    ...message,
    tool_calls: message.tool_calls?.map((call, index) =>
      index === 0 ? { ...call, extra_content: call.extra_content ?? UNSIGNED } : call,
    ),
  })),
];

/** Never remembered: the user is told each time, and it may be one image that was refused. */
const WITHOUT_IMAGES: Concession = {
  ...inMessages(/image|multi-?modal|vision/i, (message) =>
    Array.isArray(message.content)
      ? { ...message, content: `${String(message.content[0]?.text ?? '')}\n[The images could not be shown.]` }
      : message,
  ),
  warning: (model) => msg('endpoints.imagesRefused', { model }),
};

/** What one model has refused so far. */
export class Concessions {
  private readonly made: { concession: Concession; value?: string }[] = [];

  apply(body: Body): Body {
    return this.made.reduce(
      (rest, { concession, value }) =>
        !concession.parameter || canonical(rest[concession.parameter]) === value ? concession.make(rest) : rest,
      body,
    );
  }

  /** The concession that answers a refusal of `body`, if one changes it. */
  learn(body: Body, refusal: string): Concession | undefined {
    const sent = JSON.stringify(body);
    const concession = [...CONCESSIONS, WITHOUT_IMAGES].find(
      ({ when, make }) => when.test(refusal) && JSON.stringify(make(body)) !== sent,
    );
    if (concession && concession !== WITHOUT_IMAGES)
      this.made.push({ concession, value: concession.parameter && canonical(body[concession.parameter]) });
    return concession;
  }
}
