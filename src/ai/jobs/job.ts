import { isToolPart, type ToolPart } from '../../shared/chat';
import { joinMsgs, msg, withCodes, type Msg } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import type { Product } from '../../shared/products';
import type { Role } from '../../shared/profile';
import type { Progress, Source } from '../../shared/tools';
import type { Turn } from '../turn';

export interface JobResult {
  label: Msg;
  /** What it covered, and what it left out. */
  remarks: Msg[];
  product: Product;
  sources?: Source[];
  /** A change that follows from it, which is approved and undone like any other. */
  next?: { role: Role; values: JsonObject }[];
}

type Show = (state: Pick<ToolPart, 'product' | 'work'> & { progress: Progress }) => void;

async function digest(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)), 0, 10);
  return [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Keeps each piece's outcome with the call, so that a job that was stopped goes on without doing it again. */
export class Job {
  private readonly work: JsonObject;
  private readonly spent = { ms: 0, pieces: 0 };

  constructor(
    readonly turn: Turn,
    private readonly show: Show,
  ) {
    const calls = turn.input.history.flatMap(({ parts }) => parts.filter(isToolPart));
    this.work = Object.assign({}, ...calls.map(({ work }) => work)) as JsonObject;
  }

  /** `input` is all that the outcome depends on, so a file that has changed is done again. */
  async once<Outcome>(input: unknown, make: () => Promise<Outcome>): Promise<Outcome> {
    this.turn.input.signal.throwIfAborted();
    const key = await digest(JSON.stringify([this.turn.input.model.name, input]));
    return (this.work[key] ??= await make()) as Outcome;
  }

  /** As `once`, for one of many alike, by which the time left is reckoned. */
  piece<Outcome>(input: unknown, make: () => Promise<Outcome>): Promise<Outcome> {
    return this.once(input, async () => {
      const started = performance.now();
      const outcome = await make();
      this.spent.ms += performance.now() - started;
      this.spent.pieces++;
      return outcome;
    });
  }

  report(done: number, total: number, noun: 'file' | 'section', product?: Product): void {
    const { ms, pieces } = this.spent;
    const minutes = Math.ceil(((ms / pieces) * (total - done)) / 60_000);
    const far =
      noun === 'file'
        ? msg('jobs.filesDone', { done, count: total })
        : msg('jobs.sectionsDone', { done, count: total });
    const message = minutes > 0 ? joinMsgs([far, msg('jobs.aboutMinLeft', { minutes })]) : far;
    this.show({ progress: { progress: done, total, ...withCodes({ message }) }, product, work: { ...this.work } });
  }
}
