/** What the engine and the model say to each other within a turn, out of the user's sight. It only ever grows. */
import type { Aside, ToolPart } from '../../shared/chat';
import { WrenchyError } from '../../shared/errors';
import { msg } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import { validate, type JsonSchema } from '../../shared/schema';
import { clip } from '../../shared/text';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../turn';
import { apartFrame, earlierIn, failuresIn, readIn, type Line } from './clean-page';
import { send, type Build } from './send';
import { askStructured, spaced, type Asking } from './structured';

const FORM_TOKENS = 1000;
/** A form that went round in circles does so again without this. */
const AGAINST_LOOPS = 1.15;

/** A prompt with the reply that it should get. */
export type Example = [prompt: string, reply: JsonObject | string];

/** The message's language, and what it asks for in English. A guided plan has both. */
interface Gist {
  language: string;
  about: string;
}

/** Of the plan, a clean page has only the translation of a message that needs one, or what a follow-up refers to. */
export function glossOf(turn: Turn, plan?: Gist): string {
  return plan && (plan.language !== 'English' || turn.exchanges.length > 1) ? `\n(In English: ${plan.about})` : '';
}

export class Dialogue {
  private readonly shown = new Set<Example>();

  constructor(
    private readonly turn: Turn,
    readonly frame: Build,
    private readonly say: (aside: Aside) => void = (aside) => turn.aside(aside),
    /** Only on a clean page. */
    private readonly gloss?: string,
  ) {}

  /** On a clean page with nothing of the chat, which is not kept. */
  static blank(turn: Turn, examples: Example[] = [], gloss = ''): Dialogue {
    const lines: Line[] = [];
    const dialogue = new Dialogue(
      turn,
      () => apartFrame(turn, lines),
      (line) => lines.push(line),
      gloss,
    );
    dialogue.rehearse(examples);
    return dialogue;
  }

  /** As `blank`, with what a follow-up or a second try refers to. */
  static apart(turn: Turn, plan?: Gist, examples: Example[] = []): Dialogue {
    const dialogue = Dialogue.blank(turn, examples, glossOf(turn, plan));
    for (const text of [...earlierIn(turn), ...failuresIn(turn)]) dialogue.tell(text, { sources: [] });
    return dialogue;
  }

  /** As `apart`, with what the turn has read. */
  static informed(turn: Turn, plan?: Gist, examples: Example[] = [], only?: (call: ToolPart) => boolean): Dialogue {
    const dialogue = Dialogue.apart(turn, plan, examples);
    if (examples.length > 0) dialogue.tell("Now the user's own files.");
    for (const text of readIn(turn, only)) dialogue.tell(text, { sources: [] });
    return dialogue;
  }

  /** A small model goes by what it read last, so prompts repeat this. */
  get request(): string {
    const { question } = this.turn.current;
    // On a clean page, this is the only place where the message stands.
    return `The user's message: ${this.gloss === undefined ? clip(question, QUOTED_MESSAGE_CHARS) : question + this.gloss}`;
  }

  tell(text: string, more?: Partial<Aside>): void {
    this.say({ role: 'user', text, guided: true, ...more });
  }

  private heard(text: string): void {
    this.say({ role: 'assistant', text, guided: true });
  }

  /** As if the model had given this reply. */
  suppose(prompt: string, reply: JsonObject | string): void {
    this.tell(prompt);
    this.heard(typeof reply === 'string' ? reply : spaced(reply));
  }

  /** Examples that the model seems to have answered itself teach it more than any instruction. True if any is new. */
  rehearse(examples: Example[]): boolean {
    const fresh = examples.filter((one) => !this.shown.has(one));
    for (const example of fresh) {
      const [prompt, reply] = example;
      this.shown.add(example);
      // A reply in words goes on from the form before it.
      this.suppose(typeof reply === 'string' ? prompt : `An example, from another folder.\n${prompt}`, reply);
    }
    return fresh.length > 0;
  }

  hasRehearsed(examples: Example[]): boolean {
    return examples.every((one) => this.shown.has(one));
  }

  /**
   * A reply in words, which the user sees as thinking. In a JSON string, a small model writes less and worse.
   * Unless it `mayQuote`, the reply ends where it repeats the label of a result.
   */
  async write(prompt: string, maxTokens: number, mayQuote = true): Promise<{ text: string; cutOff: boolean }> {
    const { turn } = this;
    const labels = mayQuote ? [] : turn.calls.map(({ label }) => `[${label[1]}]`);
    let text = '';
    this.tell(prompt);
    const cutOff = await send(
      turn,
      () => ({ ...this.frame(), maxTokens: Math.floor(maxTokens) }),
      (chunk) => {
        if (chunk.type !== 'text') return false;
        text += chunk.text;
        turn.emit({ type: 'thinking', text: chunk.text });
        const copied = labels.find((label) => text.trimStart().includes(`\n\n${label}\n`));
        if (copied) text = text.slice(0, text.lastIndexOf(copied));
        return !!copied;
      },
    );
    turn.emit({ type: 'thinking', text: '\n' });
    this.heard(text.trim() || '…');
    return { text, cutOff };
  }

  /** A reply in words that the user doesn't see. */
  async draft(prompt: string, maxTokens: number): Promise<{ text: string; cutOff: boolean }> {
    let text = '';
    this.tell(prompt);
    const cutOff = await send(
      this.turn,
      () => ({ ...this.frame(), maxTokens }),
      (chunk) => void (text += chunk.type === 'text' ? chunk.text : ''),
    );
    this.heard(text.trim() || '…');
    return { text: text.replace(/^\s*<think>[^]*?<\/think>/, '').trim(), cutOff };
  }

  /** Undefined when the reply was cut off, or does not fit the schema. */
  async fill(schema: JsonSchema, maxTokens = FORM_TOKENS, asking?: Asking): Promise<JsonObject | undefined> {
    const { turn } = this;
    const { raw, value, cutOff } = await askStructured(turn, this.frame, schema, Math.floor(maxTokens), asking);
    if (!value && !(cutOff && raw.startsWith('{')))
      throw new WrenchyError('schema-ignored', msg('engine.doesNotKeepSchema', { name: turn.input.model.name }));
    this.heard(raw);
    return value && validate(schema, value).length === 0 ? value : undefined;
  }

  /** As `fill`, with a second try. */
  async ask(
    prompt: string | undefined,
    schema: JsonSchema,
    maxTokens?: number,
    asking?: Asking,
  ): Promise<JsonObject | undefined> {
    if (prompt) this.tell(prompt);
    const value = await this.fill(schema, maxTokens, asking);
    if (value) return value;
    this.tell('That was too long, or named something that does not exist. Write it again.');
    return this.fill(schema, maxTokens, { ...asking, repeatPenalty: AGAINST_LOOPS });
  }
}
