/** What the engine and the model say to each other within a turn, out of the user's sight. It only ever grows. */
import type { Aside } from '../../../shared/chat';
import { WrenchyError } from '../../../shared/errors';
import type { JsonObject } from '../../../shared/json';
import { validate, type JsonSchema } from '../../../shared/schema';
import { clip } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Build } from '../request';
import { askStructured } from '../structured';

const REQUEST_CHARS = 600;
const FORM_TOKENS = 1000;

/** A prompt with the reply that it should get. */
export type Example = [prompt: string, reply: JsonObject];

/** As models write JSON, so that examples and their own replies look alike. */
export const spaced = (value: JsonObject): string =>
  JSON.stringify(value, null, 1)
    .replace(/(?<=[[{])\n\s*|\n\s*(?=[\]}])/g, '')
    .replace(/\n\s*/g, ' ');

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

  /** Examples that the model seems to have answered itself teach it more than any instruction. */
  rehearse(examples: Example[]): void {
    for (const example of examples.filter((one) => !this.shown.has(one))) {
      this.shown.add(example);
      this.tell(`An example, from another folder.\n${example[0]}`);
      this.heard(spaced(example[1]));
    }
  }

  /** Undefined when the reply was cut off, or does not fit the schema. */
  async fill(schema: JsonSchema, maxTokens = FORM_TOKENS): Promise<JsonObject | undefined> {
    const { turn } = this;
    const { raw, value, cutOff } = await askStructured(turn, this.frame, schema, Math.floor(maxTokens));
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
    return this.fill(schema, maxTokens);
  }
}
