/**
 * The work with other servers' tools, one call at a time, since each result decides what comes next. A small model
 * loses its place in a long message, so code goes through the plan's sentences with it.
 */
import type { JsonObject } from '../../../shared/json';
import type { Tool } from '../../../shared/tools';
import { warnOfUnsourced } from '../../checks/answer';
import { guessesIn } from '../../checks/guesses';
import { hasJustFailed } from '../../checks/repeats';
import { rankTools } from '../../tools/rank';
import type { Turn } from '../../turn';
import { UNFILLED, type Outcome } from '../actions/action';
import { isAction } from '../agenda';
import type { Dialogue } from '../../requests/dialogue';
import { argumentsFor, hitchIn, needsOf, takesNothing, type Hitch, type Step } from './arguments';
import type { Brief } from './brief';
import { aboutPart, WHAT_NEXT, WHY_NOT } from './examples';
import { nextStep, toolsFor, toolsIn, type Asked, type Choice, type Menu } from './next-step';
import { wordsLeft } from './search-words';
import { holdsNothing, isHopeless, isOpen, isSpent } from './exhausted-calls';

const MAX_FAILURES = 4;
const FOUND_NOTHING = 'That found nothing. A search for a single word may find it, or another tool.';

export class Errand {
  /** The model went on to something that needs a plan, which names its files. */
  needsPlan = false;
  private part = 0;
  private last?: Step;
  /** A step that did not work. Those that follow clear its way. */
  private blocked?: Step;
  private hasReturned = false;
  private failures = 0;
  private menu: Menu = new Map();

  constructor(
    private readonly turn: Turn,
    private readonly dialogue: Dialogue,
    private readonly brief: Brief,
  ) {}

  get hasFailed(): boolean {
    return !!this.blocked;
  }

  /** The next call, or none when the errand is over. */
  async next(menu: Menu): Promise<Outcome> {
    const { turn, dialogue } = this;
    this.menu = menu;
    let step = await (this.last ? this.after(this.last) : this.first());
    while (step) {
      const { tool } = (this.last = step);
      const values = await argumentsFor(turn, dialogue, step);
      if (!values) return UNFILLED;
      const guesses = guessesIn(turn, tool, values);
      const hitch = hitchIn(turn, tool, values, guesses);
      const isDone = isSpent(turn, this.brief.planned, tool, values);
      if (hitch && !isDone) step = await this.around(step, hitch);
      else if (isDone || hasJustFailed(turn, tool, values)) {
        dialogue.tell('That call was not made again. Its result above still stands.');
        step = this.blocked ? this.backTo(this.blocked) : await this.nextPart();
      } else {
        warnOfUnsourced(turn, Object.values(guesses).join(' / '));
        return [{ tool, values }];
      }
    }
    return [];
  }

  private get tools(): Tool[] {
    return toolsIn(this.menu).filter((tool) => isOpen(this.turn, this.brief.planned, tool));
  }

  /** With every tool to choose from, a small model wanders from one failure to the next, and ends up deleting something. */
  private readersOr(...others: Tool[]): Tool[] {
    return this.tools.filter((tool) => tool.effect === 'reads' || others.includes(tool));
  }

  private ask(asked: Omit<Asked, 'menu'>, tools = this.tools): Promise<Choice> {
    const menu = new Map(tools.map((tool) => [this.turn.names.of(tool), tool]));
    return nextStep(this.turn, this.dialogue, { ...asked, menu });
  }

  /** A schema forces a name of the model's own into the tool that starts alike, so the plan's choice has to fit best. */
  private async first(): Promise<Step | undefined> {
    const { tool, parts } = this.brief;
    const [wish = ''] = parts;
    const [best = tool] = rankTools(this.tools, wish);
    const isHarmless = tool.effect === 'reads' && takesNothing(tool);
    if (best === tool || isHarmless || !this.tools.includes(tool)) return { tool, wish };
    return (await this.inParts()) ?? { tool, wish: parts.join(' ') };
  }

  private async after(last: Step): Promise<Step | undefined> {
    const { turn, blocked } = this;
    const call = turn.calls.at(-1);
    const status = call?.status;
    // What was meant to clear the way may have done the job in another way.
    const isGivenUp = last.tool === blocked?.tool && isHopeless(turn, last.tool);
    if (status?.state !== 'done' && !isGivenUp) {
      const error = status && 'result' in status ? status.result : '';
      return this.around(last, { lacks: `${error} ${needsOf(last.tool) || last.wish}` });
    }
    if (blocked && blocked.tool !== last.tool) {
      const notes = [`${turn.names.of(blocked.tool)} has not worked yet.`];
      const choice = await this.ask(
        { notes, question: aboutPart(blocked.wish) },
        this.readersOr(blocked.tool, last.tool),
      );
      return stepOf(choice) ?? this.backTo(blocked);
    }
    [this.blocked, this.hasReturned] = [undefined, false];
    const { parts, planned, onlyAsks } = this.brief;
    const isReading = last.tool.effect ? last.tool.effect === 'reads' : onlyAsks;
    const isEmpty = call && isReading && status?.state === 'done' && holdsNothing(status.result);
    const again = isEmpty && (await this.searchAgain(last, call.arguments));
    if (again) return again;
    // Asked again about a part that is done, it does it once more with another tool.
    if (parts.length === 1 || new Set(planned).size <= parts.length) this.part++;
    return (await this.inParts()) ?? this.whatIsLeft();
  }

  /** The model chooses the tool for the second try. If that is the same one, it goes on word by word. */
  private async searchAgain(last: Step, values: JsonObject): Promise<Step | undefined> {
    const { turn } = this;
    const missed = [...(last.missed ?? []), values];
    if (last.missed) {
      const hasWords = Object.keys(wordsLeft(last.tool, missed, turn.current.question)).length > 0;
      return hasWords ? { ...last, missed } : undefined;
    }
    if (!turn.mayRetry('empty result')) return undefined;
    const again = stepOf(await this.ask({ notes: [FOUND_NOTHING], question: WHY_NOT }, this.readersOr(last.tool)));
    return again?.tool === last.tool ? { ...again, missed } : again;
  }

  /** Having prepared what a step needs, a small model takes the step for done. */
  private backTo(blocked: Step): Step | undefined {
    const hasPrepared = this.turn.calls.at(-1)?.status.state === 'done';
    if (!hasPrepared || this.hasReturned) return undefined;
    this.hasReturned = true;
    return blocked;
  }

  /** The same tool with other arguments, or one that finds or prepares what it needs. */
  private async around(step: Step, { note, lacks, isStuck }: Hitch): Promise<Step | undefined> {
    const { turn, brief } = this;
    const blocked = (this.blocked ??= step);
    this.hasReturned = false;
    if (++this.failures > MAX_FAILURES) return undefined;
    const mayHelp = (tool: Tool): boolean =>
      tool !== step.tool && (tool.effect !== 'destroys' || brief.planned.includes(turn.names.of(tool)));
    const fitting = step.tool === blocked.tool ? await toolsFor(turn, this.tools.filter(mayHelp), lacks) : [];
    const offered = this.readersOr(step.tool, ...fitting).filter((tool) => !isStuck || tool !== step.tool);
    if (offered.length === 0) return undefined;
    return stepOf(await this.ask({ notes: note ? [note] : [], fitting, question: WHY_NOT }, offered));
  }

  private async inParts(): Promise<Step | undefined> {
    for (let part; (part = this.brief.parts[this.part]) !== undefined; this.part++) {
      const fitting = await toolsFor(this.turn, this.tools, part);
      const step = stepOf(await this.ask({ fitting, question: aboutPart(part) }));
      if (step) return step;
    }
    return undefined;
  }

  private nextPart(): Promise<Step | undefined> {
    this.part++;
    return this.inParts();
  }

  /** It says well what is left, and then stops or names a stranger. So it chooses again, with the tools for that in view. */
  private async whatIsLeft(): Promise<Step | undefined> {
    const { turn, dialogue, menu, tools } = this;
    if (!this.brief.isLast) return undefined;
    const open = new Map([...menu].filter(([, by]) => isAction(by) || tools.includes(by)));
    let choice = await nextStep(turn, dialogue, { menu: open, question: WHAT_NEXT });
    const { by, wish } = choice;
    const fitting = wish && !(by && isAction(by)) ? await toolsFor(turn, tools, wish) : [];
    if (fitting.length > 0 && !fitting.some((tool) => tool === by))
      choice = await this.ask({ fitting, question: aboutPart(wish) });
    this.needsPlan = !!choice.by && isAction(choice.by);
    return stepOf(choice);
  }
}

function stepOf({ by, wish }: Choice): Step | undefined {
  return by && !isAction(by) ? { tool: by, wish } : undefined;
}
