import type { Aside } from '../../shared/chat';
import { WrenchyError } from '../../shared/errors';
import { isTable } from '../../shared/file-types';
import { msg, translate } from '../../shared/i18n';
import { canonical } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import type { Objection } from '../checks/answer';
import type { CheckedCall } from '../tools/check-call';
import { SMALL_RESULT_CHARS } from '../context/attachments';
import { renderExchange } from '../context/render';
import { estimate } from '../context/tokens';
import { isJob } from '../jobs/run';
import { thinkFor } from '../tool-mode';
import { otherTools } from '../tools/offer';
import type { Turn } from '../turn';
import { openingFor } from '../workspace/files-to-read';
import { bestLines, passagesFor, quoted } from '../workspace/passages';
import { secondLook } from '../workspace/further-reading';
import type { Decoder, Leave } from '../decoder';
import type { Build } from '../requests/send';
import type { Action, Call, Outcome, Problem } from './actions/action';
import { calculate, foundNothing } from './actions/calculate';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { NOTHING_TO_MOVE } from './actions/move';
import { choicesOf } from './actions/paths';
import { agendaOf, isAction, reachOf, type Job } from './agenda';
import { answer, LOOKING_FURTHER, needsWorking } from './answer';
import { Dialogue, glossOf } from '../requests/dialogue';
import { LOOKING_UP } from './evidence';
import { headOf, instructionsFor, menuOf, offerOf, toolLines } from './menu';
import { reconsidered } from './plan-review';
import { pagesFor } from './web-pages';
import { wasOnlyTold } from '../knowledge/remembering';
import { largeJobFor } from './plan-review/large-job';
import { wasNoRenaming } from './plan-review/mistaken-action';
import { hasQuestionMark, wantsChange } from './plan-review/question-or-change';
import { briefOf } from './other-tools/brief';
import { Errand } from './other-tools/errand';
import { ANSWER, planSchema, READ, type Plan } from './plan';
import { faultIn, realFiles } from './plan-checks';
import { sourcesFor } from './source-files';

const NOTED = msg('engine.noted');
const PLAN_TOKENS = 400;
const MAX_LISTING_TOKENS = 1100;
const LEADING_TOOLS = 6;
const LEADING_LINES = 4;

/**
 * For a model that can't be left to call tools freely. It writes a plan, the files of the plan are read, and it fills
 * in a form for each action. Plans and forms are under schemas that hold only what exists; the answer is free text.
 */
export class GuidedDecoder implements Decoder {
  readonly mode = 'guided';
  readonly resultChars = SMALL_RESULT_CHARS;
  private readonly dialogue: Dialogue;
  private plan?: Plan;
  private hasPlanned = false;
  private agenda: Job[] = [];
  private files: string[] = [];
  /** The job whose calls ran last. */
  private running?: Job;
  private readonly errands = new Map<Job, Errand>();
  private problem?: Problem;
  /** The calls for the plan's web pages, until they are made. */
  private pages: Call[] = [];

  /** `from` is a freer way that failed. Its prompt is kept, and with it the cache. */
  constructor(
    private readonly turn: Turn,
    private readonly from?: Decoder,
  ) {
    this.dialogue = new Dialogue(turn, () => this.frame());
  }

  get listingTokens(): number {
    return Math.min(MAX_LISTING_TOKENS, Math.floor(this.turn.info.contextLength / 6));
  }

  frame(): ReturnType<Build> {
    const { turn } = this;
    if (this.from) return this.from.frame();
    const instructions = instructionsFor(turn);
    return {
      layout: {
        head: headOf(turn, instructions),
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
    const { turn } = this;
    const { question } = turn.current;
    const { tools, stable } = offerOf(turn);
    // Only a line of each, since files are read next. With every file listed, the plan is a second opinion without them.
    const found = turn.overview?.whole ? [] : await passagesFor(turn, question);
    const sources = bestLines(found, question).slice(0, LEADING_LINES);
    const text = [
      !stable && `Tools that may fit:\n${toolLines(turn, tools.slice(0, LEADING_TOOLS))}`,
      sources.length > 0 && `Lines that may help:\n${sources.map(({ file, text }) => `${file}: ${text}`).join('\n')}`,
    ];
    return { text: text.filter(Boolean).join('\n\n'), sources };
  }

  /** `without` is an action that was planned, and had nothing to work on. */
  private async makePlan(leave: Leave, without?: Action): Promise<Plan> {
    const { turn, dialogue } = this;
    const { workspace } = turn;
    const menu = menuOf(turn, leave);
    if (without && menu.delete(without.name))
      dialogue.tell(`"${without.name}" does not work on these files. Write another plan.\n\n${dialogue.request}`);
    else if (this.from && !this.hasPlanned) dialogue.tell(`${instructionsFor(turn)}\n\n${dialogue.request}`);
    else if (this.hasPlanned || turn.calls.length > 0)
      dialogue.tell(`${dialogue.request}\nWrite a plan for what is still to do. If nothing is, "do" is ["${ANSWER}"].`);
    this.hasPlanned = true;
    const ask = async (prompt?: string): Promise<Plan> => {
      const plan = await dialogue.ask(
        prompt,
        planSchema([...menu.keys()], !!workspace, otherTools(turn).length > 0),
        PLAN_TOKENS,
      );
      if (!plan)
        throw new WrenchyError('schema-ignored', msg('engine.doesNotKeepSchema', { name: turn.input.model.name }));
      return plan as Plan;
    };
    let plan = await ask();
    const fault = faultIn(turn, agendaOf(plan, menu, turn.current.question));
    if (fault) plan = await ask(`${fault} Write the plan again.\n\n${dialogue.request}`);
    turn.isAboutFiles ||= !!plan.files?.length;
    turn.working = undefined;
    const { files: written = [] } = plan;
    if (workspace) plan = { ...plan, files: realFiles(turn, workspace, plan.files ?? []) };
    turn.emit({ type: 'thinking', text: `${plan.about}\n` });
    if (await wasOnlyTold(turn, plan.changes_something)) {
      turn.report(translate(NOTED));
      return plan;
    }
    [plan, this.agenda] = await reconsidered(turn, plan, menu);
    [this.pages, this.agenda] = await pagesFor(turn, plan, this.agenda);
    const large =
      leave === 'any' &&
      this.pages.length === 0 &&
      turn.mayRetry('large job') &&
      (await largeJobFor(turn, plan, this.agenda, written));
    if (!large) return plan;
    const saves = this.agenda.some(({ by }) => by === create);
    this.agenda = [{ by: large, wishes: [plan.about], steps: 1 }];
    return { ...plan, changes_something: saves };
  }

  /** The calls that read a plan's files. */
  private async readFor(plan: Plan): Promise<Call[]> {
    const { turn, agenda } = this;
    if (!turn.workspace || turn.isReport || agenda.some(({ by }) => isAction(by) && by.readsItself)) return [];
    if (this.pages.length > 0 && !plan.files?.length) return [];
    const onlyCreates = agenda.length > 0 && agenda.every(({ by }) => by === create);
    const named = onlyCreates ? await sourcesFor(turn, turn.workspace, plan) : (plan.files ?? []);
    if (onlyCreates) plan.files = named;
    const reach = onlyCreates ? 'named' : reachOf(plan, agenda);
    const asked = { named, about: plan.about, gloss: glossOf(turn, plan) };
    const { paths, calls, passages } = await openingFor(turn, turn.workspace, asked, reach);
    this.files = [...new Set([...paths, ...this.files])];
    const isLookup = agenda.length === 0 && !plan.do.includes(READ) && !needsWorking(plan, paths);
    if (isLookup && !turn.wentApart && calls.length + passages.length > 0 && this.dialogue.rehearse(LOOKING_UP))
      this.dialogue.tell("Now the user's own files.");
    if (passages.length > 0) this.dialogue.tell(quoted(passages), { sources: passages });
    // The likeliest files come last, where a small model looks first.
    const made = new Set(turn.calls.map(({ name, arguments: values }) => canonical([name, values.path])));
    return calls.filter(({ tool, values }) => !made.has(canonical([tool.name, values.path]))).reverse();
  }

  /** The job stays on the agenda until its errand is over. */
  private async runErrand(job: Job, tool: Tool, leave: Leave): Promise<Outcome> {
    const { turn, dialogue, agenda, plan } = this;
    const errand =
      this.errands.get(job) ?? new Errand(turn, dialogue, briefOf(turn, plan, tool, job.wishes, agenda.length === 0));
    this.errands.set(job, errand);
    const outcome = await errand.next(menuOf(turn, leave));
    if (!Array.isArray(outcome)) return outcome;
    if (outcome.length > 0) agenda.unshift(job);
    else if (errand.hasFailed) this.agenda = [];
    else if (errand.needsPlan) {
      this.running = undefined;
      return this.readFor((this.plan = await this.makePlan(leave)));
    }
    return outcome;
  }

  private async prepare(job: Job, leave: Leave): Promise<Outcome> {
    const { by, wishes, steps, isRetry = false } = job;
    const { turn, dialogue } = this;
    const { workspace } = turn;
    if (!isAction(by)) return this.runErrand(job, by, leave);
    const tool = workspace && by.tool(workspace);
    if (!tool) return [];
    turn.meantToChange ||= !!by.changes;
    const files = this.files.filter((path) => workspace.entry(path)?.kind === 'file');
    return by.prepare(
      {
        turn,
        workspace,
        dialogue,
        wishes,
        steps,
        files,
        plan: this.plan,
        planned: this.plan?.files ?? [],
        isRetry,
        choices: choicesOf(turn, workspace),
      },
      tool,
    );
  }

  /** Decides from a job's outcome whether to go on, to try it again, or to plan anew. */
  private async review(job: Job, leave: Leave): Promise<void> {
    const { turn } = this;
    const last = turn.calls.filter((call) => call.step === turn.calls.at(-1)?.step);
    const states = last.map(({ status }) => status.state);
    const [first] = last;
    const callId = first?.status.state === 'done' && job.by === calculate && first.status.callId;
    const isEmpty = callId && foundNothing(await turn.ports.tools.result(callId));
    if (states.includes('denied') || last.some(isJob)) this.agenda = [];
    else if (!isAction(job.by)) return;
    else if (isEmpty || !states.includes('done')) {
      if (!turn.mayRetry(`call ${job.by.name}`)) return void (this.agenda = []);
      this.dialogue.tell('That did not work. Correct it.');
      this.agenda.unshift({ ...job, isRetry: true });
    } else if (this.agenda.length === 0 && leave !== 'answer' && job.by.exploratory) this.plan = undefined;
  }

  /** After a calculation that had nothing to work on. A change of a figure reads like one. */
  private async isMisplanned(): Promise<boolean> {
    const { turn, plan, agenda, files } = this;
    if (!plan?.changes_something || agenda.length > 0 || isTable(files[0] ?? '')) return false;
    // Without the calculation on offer, a question is planned as an edit.
    return !hasQuestionMark(turn, plan) && turn.mayRetry('plan') && wantsChange(turn, plan);
  }

  private async nextCalls(leave: Leave): Promise<Call[]> {
    let calls = this.plan ? [] : await this.readFor((this.plan = await this.makePlan(leave)));
    calls = [...calls, ...this.pages.splice(0)];
    while (calls.length === 0 && (this.running = this.agenda.shift())) {
      const job = this.running;
      const outcome = await this.prepare(job, leave);
      const isIdle = job.by === calculate && Array.isArray(outcome) && outcome.length === 0;
      if (isIdle && (await this.isMisplanned())) {
        this.running = undefined;
        calls = await this.readFor((this.plan = await this.makePlan(leave, calculate)));
      } else if (outcome === NOTHING_TO_MOVE && this.plan && (await wasNoRenaming(this.turn, this.plan)))
        this.agenda = [{ ...job, by: edit }];
      else if (Array.isArray(outcome)) calls = outcome;
      else [this.problem, this.agenda] = [outcome, []];
    }
    return calls;
  }

  /** Once in a turn. `before` runs if there is more to show. */
  private async lookFurther(before?: () => void): Promise<boolean> {
    const { turn, plan, files } = this;
    const sources = plan && turn.mayRetry('second look') ? await secondLook(turn, plan.about, files) : [];
    if (!plan || sources.length === 0) return false;
    before?.();
    this.dialogue.tell(quoted(sources.toReversed()), { sources });
    this.plan = { ...plan, files: [] };
    // There is nothing more to look at.
    for (const spent of ['not found', 'facts']) turn.spendRetry(spent);
    this.files = [...files, ...sources.map(({ file }) => file)];
    return true;
  }

  /** A small model copies its draft, and its plan too. So it sees no draft, and code looks further for it. */
  async takeBack({ kind, reason }: Objection & { reason: string }): Promise<void> {
    const { turn } = this;
    const withdraw = (): void => turn.takeBack('Here is more from the files.', LOOKING_FURTHER);
    const hasQueried = turn.calls.some((call) => turn.workspace?.roleOf(call) === 'query');
    const mayLook = kind !== 'changed' && !turn.meantToChange && !(hasQueried && kind === 'facts');
    if (mayLook && (await this.lookFurther(withdraw))) return;
    this.plan = undefined;
    turn.takeBack(reason);
  }

  async step(leave: Leave): Promise<CheckedCall[]> {
    const { turn, running } = this;
    this.running = undefined;
    if (running) await this.review(running, leave);
    // A job that was taken up again is all that was left to do.
    const isOver = !this.hasPlanned && turn.reply.parts.some((part) => part.type === 'tool' && isJob(part));
    const calls = leave === 'answer' || isOver ? [] : await this.nextCalls(leave);
    const { plan, files, problem } = this;
    if (calls.length === 0 && !turn.isReport)
      await answer(turn, this.dialogue, { plan, files, problem, lookFurther: () => this.lookFurther() });
    return calls.map(({ tool, values }) => ({
      ...turn.check({ dialect: 'guided', call: { name: turn.names.of(tool), arguments: values } }),
      decision: plan,
    }));
  }
}
