import {
  afterLastCall,
  applyEvent,
  isToolPart,
  textIn,
  type Aside,
  type Attachment,
  type Message,
  type Summary,
  type ToolPart,
  type TurnEvent,
} from '../shared/chat';
import { english, type Msg } from '../shared/i18n';
import type { Skill } from '../shared/knowledge';
import type { ChatRequest, ModelChoice, ModelInfo, Sampling } from '../shared/models';
import type { ToolProfile } from '../shared/profile';
import type { Project } from '../shared/projects';
import type { ChatOptions, Settings } from '../shared/settings';
import type { Tool, Toolbox, ToolServer } from '../shared/tools';
import { checkCall, type CheckedCall } from './tools/check-call';
import type { Attempt } from './calls/reply-parser';
import { exchangesOf, type Exchange } from './context/exchange';
import { promptBudget, type Window } from './context/fit';
import type { Calibration } from './context/tokens';
import { JOB_TOOLS, READ_WHOLE } from './tools/job-tools';
import { KNOWLEDGE_TOOLS } from './tools/knowledge-tools';
import { thinkFor } from './tool-mode';
import type { Ports, Trace } from './ports';
import { foundBy, READ_MORE, SEARCH_TOOLS } from './tools/built-in';
import { ToolNames } from './tools/names';
import type { Interest, Offer } from './tools/offer';
import type { Overview } from './workspace/overview';
import type { Workspace } from './workspace/workspace';

type EngineSettings = Pick<Settings, 'toolsOn' | 'maxSteps' | 'toolMode' | 'thinking' | 'modelTests'> &
  Partial<Pick<Settings, 'memory'>>;

export interface TurnInput {
  /** Without one, only a shortcut can answer. */
  model?: ModelChoice;
  /** The chat so far. If it ends in a reply, that reply's turn is taken up again. */
  history: Message[];
  settings: EngineSettings;
  signal: AbortSignal;
  chatId?: string;
  /** The id of the reply, by which its changes are undone. */
  turnId?: string;
  options?: Pick<ChatOptions, keyof Sampling | 'systemPrompt'>;
  serversOff?: string[];
  project?: Project;
  /** Nobody has just written the message. Every change asks, whatever its policy, and nothing is remembered. */
  isRoutine?: boolean;
  /** The message goes to the model even if a shortcut matches it. */
  skipShortcuts?: boolean;
  trace?(trace: Trace): void;
}

/** The share that one step's results may take, of the prompt and of what the instructions and tools leave of it. */
const RESULT_SHARE = { ofPrompt: 0.45, ofRest: 0.65 };
const CHARS_PER_TOKEN = 3;
/** How much of a message is repeated in a prompt about it. */
export const QUOTED_MESSAGE_CHARS = 600;

/** What one turn knows and has done so far. */
export class Turn {
  reply: Message = { id: '', parentId: null, role: 'assistant', createdAt: 0, parts: [], state: 'running' };
  readonly names: ToolNames;
  /** Images from this turn's results, by call. They are too large to store with the message. */
  readonly images = new Map<string, string[]>();
  /** What has been weighed, by its prompt. */
  readonly weights = new Map<string, number>();
  /** How the model has labelled the message, by the question. */
  readonly labels = new Map<string, unknown>();
  /** Shown when the turn ends, so that they don't split the reply. */
  readonly warnings: Msg[] = [];
  /** Attachments that don't fit, and the passages that stand in for them beside the current question. */
  excerpted = { large: new Set<Attachment>(), passages: [] as Attachment[] };
  workspace?: Workspace;
  overview?: Overview;
  skills: Skill[] = [];
  /** The model set out to change something, whether or not a call came of it. */
  meantToChange = false;
  /** It planned a change, which it may have given up. */
  thoughtOfChange = false;
  /** The model has named or quoted a file for its answer, so nothing in it passes as general knowledge. */
  isAboutFiles = false;
  /** A request was made outside the conversation, which has therefore left the cache. */
  wentApart = false;
  /** The files that a new one rests on have been looked for. */
  soughtSources = false;
  /** One of the questions has no query that works. */
  lacksQuery = false;
  /** Once the answer has been worked out in steps, their sums. */
  working?: string;
  isReport = false;
  private lastOffer?: string;
  private readonly tried = new Set<string>();

  constructor(
    readonly input: TurnInput & { model: ModelChoice },
    readonly ports: Ports,
    readonly info: ModelInfo,
    readonly toolbox: Toolbox,
    readonly calibration: Calibration,
    private readonly send: (event: TurnEvent) => void,
  ) {
    const own = [
      SEARCH_TOOLS,
      READ_MORE,
      ...KNOWLEDGE_TOOLS,
      ...(toolbox.tools.some((tool) => this.profileOf(tool)?.role === 'read')
        ? JOB_TOOLS
        : this.fetcher
          ? [READ_WHOLE]
          : []),
    ].filter(({ name }) => !toolbox.tools.some((tool) => tool.name === name));
    this.names = new ToolNames([...toolbox.tools, ...own], toolbox.servers);
  }

  emit(event: TurnEvent): void {
    this.reply = applyEvent(this.reply, event);
    this.send(event);
  }

  /** Adds to the conversation, out of the user's sight. */
  aside(aside: Aside): void {
    this.emit({ type: 'aside', ...aside });
  }

  /** The answer so far becomes a draft, and the model is told why. */
  takeBack(reason: string, draft = this.answer): void {
    this.trace({ kind: 'note', text: `The answer goes back to the model: ${reason}` });
    this.emit({ type: 'rethink' });
    this.aside({ role: 'assistant', text: draft });
    this.aside({ role: 'user', text: reason });
  }

  /** An answer in the app's own words, which needs no check. */
  report(text: string): void {
    this.isReport = true;
    this.emit({ type: 'text', text });
  }

  /** The model has failed to tell plainly different things apart, so it is shown less and asked less. */
  get isTooWeak(): boolean {
    return this.calibration.canWeigh === false;
  }

  get hasRemembered(): boolean {
    return this.reply.parts.some((part) => part.type === 'notice' && part.memoryId);
  }

  get answer(): string {
    return textIn(afterLastCall(this.reply.parts));
  }

  /** Each kind of fault gets one second try in a turn. True if this is that try. */
  mayRetry(kind: string): boolean {
    return !this.tried.has(kind) && !!this.tried.add(kind);
  }

  spendRetry(kind: string): void {
    this.tried.add(kind);
  }

  hasRetried(kind: string): boolean {
    return this.tried.has(kind);
  }

  /** A notice for the end of the turn, unless the chat has had it. */
  warnOnce(text: Msg): void {
    if (!this.wasTold(text)) this.warnings.push(text);
  }

  wasTold(text: Msg): boolean {
    return this.input.history.some(({ parts }) =>
      parts.some((part) => part.type === 'notice' && part.text === english(text)),
    );
  }

  trace(trace: Trace): void {
    this.input.trace?.(trace);
  }

  traceOffer(offered: Tool[], leftOut: Offer['leftOut']): void {
    const nameOf = (tool: Tool): string => this.names.of(tool);
    const trace: Trace = {
      kind: 'offer',
      offered: offered.map(nameOf),
      leftOut: leftOut.map(({ tool, why }) => ({ name: nameOf(tool), why })),
    };
    if (String(trace.offered) !== this.lastOffer) this.trace(trace);
    this.lastOffer = String(trace.offered);
  }

  check(attempt: Attempt): CheckedCall {
    const checked = checkCall(attempt, this.names);
    const written = 'call' in attempt ? JSON.stringify(attempt.call) : attempt.raw;
    this.trace({
      kind: 'detected',
      dialect: attempt.dialect,
      written,
      checked:
        checked.fault === undefined
          ? JSON.stringify({ name: checked.tool.name, arguments: checked.arguments })
          : english(checked.fault),
    });
    return checked;
  }

  get exchanges(): Exchange[] {
    const { large, passages } = this.excerpted;
    return exchangesOf([...this.input.history, this.reply]).map((exchange, index, { length }) => ({
      ...exchange,
      attachments: [
        ...exchange.attachments.filter((one) => !large.has(one)).map((one) => this.seen(one)),
        ...(index === length - 1 ? passages : []),
      ],
    }));
  }

  /** A model that isn't told of an image it can't see describes it anyway. */
  private seen(attachment: Attachment): Attachment {
    const isBlank = !this.canSee && attachment.images?.length && attachment.text === '';
    return isBlank ? { ...attachment, text: "(An image, which you can't see.)" } : attachment;
  }

  get current(): Exchange {
    return this.exchanges.at(-1) as Exchange;
  }

  /** The calls made for the current question. */
  get calls(): ToolPart[] {
    return this.current.parts.filter(isToolPart);
  }

  get window(): Window {
    const limit = this.info.contextLength;
    const last = [...this.input.history, this.reply].findLast((message) => message.usage)?.usage;
    const startsAt = last?.limit === limit ? last.startsAt : undefined;
    return { limit, calibration: this.calibration, startsAt, summary: this.summary?.text };
  }

  get summary(): Summary | undefined {
    return [...this.input.history, this.reply].findLast((message) => message.summary)?.summary;
  }

  /** The tool that reads web pages, while the web is on. */
  get fetcher(): Tool | undefined {
    return this.toolbox.tools.find((tool) => this.profileOf(tool)?.fetches);
  }

  get interest(): Interest {
    const { exchanges, toolbox } = this;
    const toolsOf = (call: ToolPart): Tool[] =>
      call.server === SEARCH_TOOLS.server && call.name === SEARCH_TOOLS.name
        ? foundBy(toolbox.tools, call.arguments)
        : toolbox.tools.filter(({ server, name }) => server === call.server && name === call.name);
    const calls = exchanges.slice(-3).flatMap(({ parts }) => parts.filter(isToolPart));
    return {
      question: this.current.question,
      earlier: exchanges.at(-2)?.question ?? '',
      recent: [...new Set(calls.reverse().flatMap(toolsOf))],
    };
  }

  /** For a decision or a check, which the user doesn't see and shouldn't wait for. */
  get leastThinking(): ChatRequest['think'] {
    return thinkFor(this.info, 'off');
  }

  get canSee(): boolean {
    return this.info.capabilities.includes('vision');
  }

  profileOf(tool: Pick<Tool, 'server' | 'name'>): ToolProfile | undefined {
    return this.serverOf(tool)?.profile?.tools[tool.name];
  }

  /** What the chat sets, to be laid over a request's own values. */
  get sampling(): Sampling {
    const { temperature, topK, topP, maxTokens } = this.input.options ?? {};
    return Object.fromEntries(
      Object.entries({ temperature, topK, topP, maxTokens }).filter(([, value]) => value !== undefined),
    );
  }

  serverOf(tool: Pick<Tool, 'server'>): ToolServer | undefined {
    return this.toolbox.servers.find(({ id }) => id === tool.server);
  }

  /** How long each of a step's results may be. */
  resultChars(results: number): number {
    const budget = promptBudget(this.info.contextLength);
    const { instructions = 0, tools = 0 } = this.reply.usage ?? {};
    const room = Math.min(budget * RESULT_SHARE.ofPrompt, (budget - instructions - tools) * RESULT_SHARE.ofRest);
    const tokens = (room / this.calibration.scale(1000)) * 1000;
    return Math.max(400, Math.floor((tokens * CHARS_PER_TOKEN) / results));
  }
}
