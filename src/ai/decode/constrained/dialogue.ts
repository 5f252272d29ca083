/** What the engine and the model say to each other within a turn, out of the user's sight. It only ever grows. */
import type { Aside } from '../../../shared/chat';
import { WrenchyError } from '../../../shared/errors';
import type { JsonObject } from '../../../shared/json';
import { validate, type JsonSchema } from '../../../shared/schema';
import { clip } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Build } from '../request';
import { askStructured, spaced } from '../structured';

const REQUEST_CHARS = 600;
const FORM_TOKENS = 1000;
/** A form that went round in circles does so again without this. */
const AGAINST_LOOPS = 1.15;

/** A prompt with the reply that it should get. */
export type Example = [prompt: string, reply: JsonObject | string];

export class Dialogue {
  private readonly shown = new Set<Example>();

  constructor(
    private readonly turn: Turn,
    readonly frame: Build,
  ) {}

  /** A small model goes by what it read last, so prompts repeat this. */
  get request(): string {
    return `The user's message: ${clip(this.turn.current.question, REQUEST_CHARS)}`;
  }

  tell(text: string, more?: Partial<Aside>): void {
    this.turn.aside({ role: 'user', text, guided: true, ...more });
  }

  private heard(text: string): void {
    this.turn.aside({ role: 'assistant', text, guided: true });
  }

  /** Examples that the model seems to have answered itself teach it more than any instruction. True if any is new. */
  rehearse(examples: Example[]): boolean {
    const fresh = examples.filter((one) => !this.shown.has(one));
    for (const example of fresh) {
      const [prompt, reply] = example;
      this.shown.add(example);
      // A reply in words goes on from the form before it.
      this.tell(typeof reply === 'string' ? prompt : `An example, from another folder.\n${prompt}`);
      this.heard(typeof reply === 'string' ? reply : spaced(reply));
    }
    return fresh.length > 0;
  }

  hasRehearsed(examples: Example[]): boolean {
    return examples.every((one) => this.shown.has(one));
  }

  /** Undefined when the reply was cut off, or does not fit the schema. */
  async fill(schema: JsonSchema, maxTokens = FORM_TOKENS, repeatPenalty?: number): Promise<JsonObject | undefined> {
    const { turn } = this;
    const { raw, value, cutOff } = await askStructured(turn, this.frame, schema, Math.floor(maxTokens), repeatPenalty);
    if (!value && !(cutOff && raw.startsWith('{')))
      throw new WrenchyError('schema-ignored', `${turn.input.model.name} does not keep to a schema here.`);
    this.heard(raw);
    return value && validate(schema, value).length === 0 ? value : undefined;
  }

  /** As `fill`, with a second try. */
  async ask(prompt: string | undefined, schema: JsonSchema, maxTokens?: number): Promise<JsonObject | undefined> {
    if (prompt) this.tell(prompt);
    const value = await this.fill(schema, maxTokens);
    if (value) return value;
    this.tell('That was too long, or named something that does not exist. Write it again.');
    return this.fill(schema, maxTokens, AGAINST_LOOPS);
  }
}
