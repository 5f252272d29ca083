import type { Aside } from '../../shared/chat';
import { WrenchyError } from '../../shared/errors';
import { canonical, isObject, type JsonObject } from '../../shared/json';
import { parametersOf } from '../../shared/ollama-schema';
import { validate, type JsonSchema } from '../../shared/schema';
import { clip } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import type { CheckedCall } from '../checks/call';
import { SMALL_RESULT_CHARS } from '../context/attachments';
import { renderExchange } from '../context/render';
import { systemPrompt, toolIndex } from '../context/system-prompt';
import { estimate } from '../context/tokens';
import { thinkFor } from '../mode';
import { SEARCH_TOOLS } from '../tools/built-in';
import { firstSentence } from '../tools/describe';
import { offerTools, otherTools, type Offer } from '../tools/offer';
import type { Turn } from '../turn';
import { openingFor } from '../workspace/opening';
import { bestLines, passagesFor, quoted } from '../workspace/passages';
import { toolTokens, type Decoder, type Leave } from './decoder';
import type { Action, Call, Form } from './forms/action';
import { formForTool } from './forms/other-tool';
import { choicesOf, pathSchema } from './forms/paths';
import { ACTIONS, ANSWER, ASK, planInstructions, planSchema, type Plan } from './plan';
import { reportOf } from './report';
import { streamReply, type Build } from './request';
import { askStructured, objectOf, TEXT } from './structured';

const PLAN_TOKENS = 250;
const FORM_TOKENS = 1000;
const REQUEST_CHARS = 600;

/**
 * For a model that can't be left to call tools freely. It writes a plan, the files of the plan are read, and it fills
 * in a form for each action. Plans and forms are under schemas that hold only what exists; the answer is free text.
 */
export class ConstrainedDecoder implements Decoder {
  readonly mode = 'guided';
  readonly resultChars = SMALL_RESULT_CHARS;
  private plan?: Plan;
  private agenda: (Action | Tool)[] = [];
  private files: string[] = [];
  /** The action whose calls ran last. */
  private running?: Action | Tool;
  private plans = 0;
  /** An action could not be carried out, and the user has to be asked. */
  private problem = false;

  /** `from` is a freer way that failed. Its prompt is kept, and with it the cache. */
  constructor(
    private readonly turn: Turn,
    private readonly from?: Decoder,
  ) {}

  get listingTokens(): number {
    return Math.min(1100, Math.floor(this.turn.info.contextLength / 6));
  }

  private get actions(): Action[] {
    const { workspace } = this.turn;
    // A search has run for every message, so with all files in sight there is no more to gain from one.
    const isUseful = ({ exploratory }: Action): boolean => !exploratory || !this.turn.overview?.whole;
    return ACTIONS.filter((action) => workspace && action.tool(workspace) && isUseful(action));
  }

  private lines(tools: Tool[]): string {
    return tools.map((tool) => `- ${this.turn.names.of(tool)}: ${firstSentence(tool.description)}`).join('\n');
  }

  private offer(): Offer {
    const { info, calibration, interest } = this.turn;
    const tokens = toolTokens(info.contextLength, calibration.overflows) / 2;
    return offerTools(otherTools(this.turn), { tokens, cost: (tool) => estimate(this.lines([tool])) }, interest);
  }

  private instructions(): string {
    const { turn } = this;
    const { tools, stable, leftOut } = this.offer();
    turn.traceOffer(tools, leftOut);
    const lines = stable ? this.lines(tools) : `${this.lines([SEARCH_TOOLS])}\n${toolIndex(turn, otherTools(turn))}`;
    return planInstructions(this.actions, lines, !!turn.workspace);
  }

  frame(): ReturnType<Build> {
    const { turn } = this;
    if (this.from) return this.from.frame();
    const instructions = this.instructions();
    return {
      layout: {
        head: [{ role: 'system', content: systemPrompt(turn, instructions) }],
        schemaTokens: 0,
        toolTokens: estimate(instructions),
        render: (exchange, detail, isCurrent) => renderExchange(turn, 'guided', exchange, detail, isCurrent),
      },
      think: thinkFor(turn.info, turn.input.settings.thinking),
      temperature: 0,
      repeatPenalty: 1.03,
    };
  }

  async lead(): Promise<Pick<Aside, 'text' | 'sources'>> {
    const { question } = this.turn.current;
    const { tools, stable } = this.offer();
    // Only a line of each, since the files that the plan needs are read next.
    const sources = bestLines(await passagesFor(this.turn, question), question).slice(
      0,
      this.turn.overview?.whole ? 3 : 5,
    );
    const text = [
      !stable && `Tools that may fit:\n${this.lines(tools.slice(0, 6))}`,
      sources.length > 0 &&
        `Lines that share words with the message:\n${sources.map(({ file, text }) => `${file}: ${text}`).join('\n')}`,
    ];
    return { text: text.filter(Boolean).join('\n\n'), sources };
  }

  private tell(text: string, more?: Partial<Aside>): void {
    this.turn.aside({ role: 'user', text, guided: true, ...more });
  }

  /** A small model goes by what it read last. */
  private get request(): string {
    return `The user's message: ${clip(this.turn.current.question, REQUEST_CHARS)}`;
  }

  private async fill(schema: JsonSchema, maxTokens: number): Promise<JsonObject | undefined> {
    const { turn } = this;
    const { raw, value, cutOff } = await askStructured(turn, () => this.frame(), schema, Math.floor(maxTokens));
    const fits = value && validate(schema, value).length === 0;
    if (!fits && !value && !(cutOff && raw.startsWith('{')))
      throw new WrenchyError('schema-ignored', `${turn.input.model.name} does not keep to a schema here.`);
    turn.aside({ role: 'assistant', text: raw, guided: true });
    return fits ? value : undefined;
  }

  /** Resolves with the calls that read the plan's files. */
  private async makePlan(leave: Leave): Promise<Call[]> {
    const { turn } = this;
    const { workspace } = turn;
    const actions = this.actions.filter(({ changes }) => leave === 'any' || !changes);
    const tools = [...otherTools(turn), ...(this.offer().stable ? [] : [SEARCH_TOOLS])].filter(
      ({ effect }) => leave === 'any' || effect === 'reads',
    );
    const steps = new Map<string, Action | Tool>([
      ...actions.map((one) => [one.name, one] as const),
      ...tools.map((one) => [turn.names.of(one), one] as const),
    ]);
    if (this.from && this.plans === 0) this.tell(`${this.instructions()}\n\n${this.request}`);
    else if (this.plans > 0 || turn.calls.length > 0)
      this.tell(`${this.request}\nWrite a plan for what is still to do. If nothing is, "do" is ["${ANSWER}"].`);
    this.plans++;

    const choices = workspace ? choicesOf(turn, workspace) : [];
    const schema = planSchema(
      [...steps.keys()],
      workspace && choices.length > 0 ? pathSchema(workspace, choices) : undefined,
    );
    let written = await this.fill(schema, PLAN_TOKENS);
    if (!written) {
      this.tell('That plan was too long, or named something that does not exist. Write it again.');
      written = await this.fill(schema, PLAN_TOKENS);
    }
    if (!written) throw new WrenchyError('schema-ignored', `${turn.input.model.name} does not keep to a schema here.`);
    const plan = (this.plan = written as Plan);
    turn.emit({ type: 'thinking', text: `${plan.about}\n` });
    const names = plan.do.includes(ASK) ? [] : [...new Set(plan.do)];
    // A move makes its own folders, and a new file too.
    const isImplied = (name: string): boolean =>
      name === 'new folder' && names.some((other) => /^(move|create|sort|copy)$/.test(other));
    this.agenda = names.flatMap((name) => (isImplied(name) ? [] : (steps.get(name) ?? [])));
    if (!workspace) return [];

    const named = plan.files ?? [];
    const widen =
      named.length > 0 ||
      this.agenda.some((step) => step.name === 'edit') ||
      (!turn.overview?.whole && this.agenda.length === 0);
    const { paths, calls, passages } = await openingFor(turn, workspace, named, plan.about, widen);
    this.files = [...new Set([...paths, ...this.files])];
    if (passages.length > 0) this.tell(quoted(passages), { sources: passages });
    const made = new Set(turn.calls.map(({ name, arguments: values }) => canonical([name, values.path])));
    return calls.filter(({ tool, values }) => !made.has(canonical([tool.name, values.path])));
  }

  private async formFor(step: Action | Tool): Promise<Form | undefined> {
    const { turn } = this;
    const { workspace } = turn;
    if (!('form' in step)) return formForTool(turn, step);
    const tool = workspace && step.tool(workspace);
    turn.meantToChange ||= !!step.changes;
    const files = this.files.filter((path) => workspace?.entry(path)?.kind === 'file');
    return tool && step.form({ turn, workspace, files, choices: choicesOf(turn, workspace) }, tool);
  }

  private async carryOut(step: Action | Tool): Promise<Call[]> {
    if (!('form' in step) && Object.keys(parametersOf(step.inputSchema).properties).length === 0)
      return [{ tool: step, values: {} }];
    const form = await this.formFor(step);
    if (!form) return [];
    this.tell(`${form.prompt}\n\n${this.request}`);
    for (;;) {
      const values = await this.fill(form.schema, form.maxTokens ?? FORM_TOKENS);
      const outcome = values
        ? form.read(values)
        : { problem: 'That was too long, or named something that does not exist.' };
      if (Array.isArray(outcome)) return outcome;
      const isFinal = outcome.final || !this.turn.mayRetry(`form ${step.name}`);
      this.tell(
        isFinal
          ? outcome.problem
          : `${outcome.problem} If that is not what the user wants, correct it.\n\n${this.request}`,
      );
      this.problem ||= !!outcome.final;
      if (isFinal) return [];
    }
  }

  /** Decides from the last action's outcome whether to go on, to try it again, or to plan anew. */
  private async review(step: Action | Tool): Promise<void> {
    const { turn } = this;
    const last = turn.calls.filter((call) => call.step === turn.calls.at(-1)?.step);
    const states = last.map(({ status }) => status.state);
    const [first] = last;
    const callId = first?.status.state === 'done' && step.name === 'calculate' && first.status.callId;
    const { structuredContent: table } = callId ? await turn.ports.tools.result(callId) : {};
    const isEmpty = isObject(table) && Array.isArray(table.rows) && table.rows.flat().every((cell) => cell === null);
    if (states.includes('denied')) this.agenda = [];
    else if (isEmpty || !states.includes('done')) {
      if (!turn.mayRetry(`call ${step.name}`)) return void (this.agenda = []);
      this.tell('That did not work. Correct it.');
      this.agenda.unshift(step);
    } else if (this.agenda.length === 0 && (!('form' in step) || step.exploratory)) this.plan = undefined;
  }

  private async answer(): Promise<void> {
    const { turn, plan } = this;
    this.plan = undefined;
    const report = reportOf(turn);
    const onlyChanges = turn.calls.every((call) => turn.workspace?.has(call)) && !plan?.do.includes(ANSWER);
    if (report && onlyChanges && !this.problem) return turn.report(report);
    const task = plan?.do.includes(ASK)
      ? 'Ask the user which one they mean, and name the choices.'
      : turn.meantToChange && !report
        ? 'No file was changed. Tell the user so, and why.'
        : turn.calls.length > 0
          ? "Answer every part of it briefly, from the results above. If they don't hold the answer, say so."
          : 'Answer it.';
    this.tell(`${this.request}\n${task} Write plain text, not JSON, in the language of the user's message.`);
    const build: Build = () => ({
      ...this.frame(),
      maxTokens: Math.floor(turn.info.contextLength / 4),
      ...turn.sampling,
    });
    const reply = await streamReply(turn, build, { withholdFrom: /\{\s*"(about|do)"/ });
    if (reply.cutOff) turn.warnings.push('The reply was cut off at the length limit.');
    if (reply.hasText) return;
    // It went on writing plans. Under a schema it has to use words.
    const { value } = await askStructured(turn, build, objectOf({ reply: TEXT }), FORM_TOKENS);
    if (typeof value?.reply !== 'string' || !value.reply.trim())
      throw new WrenchyError('empty-reply', `${turn.input.model.name} gave no answer. Retry, or pick another model.`);
    turn.emit({ type: 'text', text: value.reply });
  }

  async step(leave: Leave): Promise<CheckedCall[]> {
    const { turn } = this;
    if (this.running) await this.review(this.running);
    this.running = undefined;
    let calls = leave === 'answer' || this.plan ? [] : await this.makePlan(leave);
    while (leave !== 'answer' && calls.length === 0 && (this.running = this.agenda.shift()))
      calls = await this.carryOut(this.running);
    if (calls.length === 0) await this.answer();
    return calls.map(({ tool, values }) => ({
      ...turn.check({ dialect: 'guided', call: { name: turn.names.of(tool), arguments: values } }),
      decision: this.plan,
    }));
  }
}
