import { WrenchyError } from '../../shared/errors';
import { isObject, type JsonObject } from '../../shared/json';
import type { ModelMessage, TokenLikelihood } from '../../shared/models';
import type { JsonSchema } from '../../shared/schema';
import { Untyped, parseValue } from '../calls/value';
import { estimate } from '../context/tokens';
import { imagesField } from '../direct/render';

import { thinkFor } from '../mode';
import { send, streamReply, type Build } from '../request';
import type { Turn } from '../turn';
import { CHAT } from './actions';
import { hasOwnArithmetic } from './figures';
import { answerCue, renderGuided, type Position } from './prompt';
import { weigh } from './weigh';

const MAX_DECISION_TOKENS = 600;

export function objectOf(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties) };
}

/** Asks the model small questions, each under a schema, and then for the answer. */
export class Dialogue {
  /** What the model is shown as its first decision. */
  decision: JsonObject = { do: CHAT };

  constructor(
    private readonly turn: Turn,
    private readonly head: ModelMessage[],
    private readonly preface: string,
  ) {}

  private build(position: Position): ReturnType<Build> {
    const { turn, head, preface } = this;
    return {
      layout: {
        head,
        schemaTokens: 0,
        toolTokens: estimate((head.at(-1)?.content ?? '') + preface),
        render: (exchange, detail, isCurrent) => {
          if (!isCurrent) return renderGuided(exchange, detail);
          const messages = renderGuided(exchange, detail, { preface, decision: this.decision, ...position });
          const images = [...exchange.attachments.map((attachment) => attachment.images), ...turn.images.values()];
          return messages.with(-1, { ...(messages.at(-1) as ModelMessage), ...imagesField(turn, images) });
        },
      },
      temperature: 0,
    };
  }

  private async decide(
    position: Position,
    format: JsonSchema,
    likelihoods = false,
  ): Promise<{ value?: JsonObject; tokens: TokenLikelihood[] }> {
    // With thinking off, Ollama never applies `format` to a model that can think.
    const think = thinkFor(this.turn.info, 'low');
    const tokens: TokenLikelihood[] = [];
    let text = '';
    const options = {
      format,
      think,
      likelihoods: likelihoods && !this.turn.info.remote,
      maxTokens: think ? undefined : MAX_DECISION_TOKENS,
    };
    await send(
      this.turn,
      () => ({ ...this.build(position), ...options }),
      (chunk) => {
        if (chunk.type !== 'text') return;
        text += chunk.text;
        tokens.push(...(chunk.likelihoods ?? []));
      },
    );
    const value = parseValue(text.replace(/^[^{]*|```\s*$/g, ''));
    return { value: isObject(value) ? value : undefined, tokens };
  }

  /** Undefined when the reply was cut off or is no object. */
  async ask(position: Position, format: JsonSchema): Promise<JsonObject | undefined> {
    return (await this.decide(position, format)).value;
  }

  async askTexts(position: Position, properties: Record<string, JsonSchema>): Promise<Record<string, string>> {
    const value = (await this.ask(position, objectOf(properties))) ?? {};
    const texts = Object.entries(properties).flatMap(([key, { enum: options }]): [string, string][] => {
      const item = value[key];
      const text = item instanceof Untyped ? item.text : item;
      return typeof text === 'string' && (!options || options.includes(text)) ? [[key, text]] : [];
    });
    return Object.fromEntries(texts);
  }

  /** How much the model wants each option for a field, after the fields that are `given`. */
  async vote(
    position: Position,
    options: string[],
    field = 'do',
    given: Record<string, string> = {},
  ): Promise<Map<string, number>> {
    const fixed = Object.fromEntries(Object.entries(given).map(([key, only]) => [key, { enum: [only] }]));
    const { value, tokens } = await this.decide(position, objectOf({ ...fixed, [field]: { enum: options } }), true);
    const weights = weigh(options, options.find((option) => option === value?.[field]) ?? CHAT, tokens);
    const shown = [...weights].sort((a, b) => b[1] - a[1]).slice(0, 5);
    this.turn.trace({
      kind: 'note',
      text: `Weights: ${shown.map(([verb, weight]) => `${verb} ${weight.toFixed(2)}`).join(', ')}`,
    });
    return weights;
  }

  async answer(): Promise<void> {
    const { turn } = this;
    const think = thinkFor(turn.info, turn.input.settings.thinking);
    const cue = answerCue(turn.current);
    const build: Build = () => ({
      ...this.build({ cue }),
      think,
      maxTokens: Math.floor(turn.info.contextLength / 4),
      ...turn.sampling,
    });
    const reply = await streamReply(turn, build, { withholdFrom: /\{\s*"do"/ });
    if (reply.cutOff) turn.warnings.push('The reply was cut off at the length limit.');
    if (hasOwnArithmetic(turn))
      turn.warnings.push(
        'A figure in this answer is not in the table, and may be wrong. For an exact one, ask for the total, average or count of a file in a chosen folder.',
      );
    if (reply.hasText) return;
    // It went on writing decisions. Under a schema it has to use words.
    const { reply: words } = await this.askTexts({ cue }, { reply: { type: 'string' } });
    if (!words?.trim())
      throw new WrenchyError('empty-reply', `${turn.input.model.name} gave no answer. Retry, or pick another model.`);
    turn.emit({ type: 'text', text: words });
  }

  /** The engine's own replies, each a paragraph, in the user's language. */
  say(...replies: string[]): void {
    const { turn } = this;
    turn.emit({ type: 'text', text: replies.map((reply) => turn.ports.translate?.(reply) ?? reply).join('\n\n') });
  }

  opening(): Build {
    return () => this.build({ preface: '' });
  }
}
