/** Starts routines when they are due. A time that passed while the app was closed or asleep is made up for once. */
import { randomUUID } from 'node:crypto';
import { join, relative } from 'node:path';
import { Cron } from 'croner';
import { Emitter } from '../../src/shared/async';
import { badInput, msgOf, WrenchyError } from '../../src/shared/errors';
import { msg, msgIn, type Msg } from '../../src/shared/i18n';
import { projectIn } from '../../src/shared/projects';
import { requestOf, type Routine, type RoutineDraft } from '../../src/shared/routines';
import { baseName } from '../../src/shared/text';
import { contains } from '../folders/bounds';
import { historyOf } from '../changes/history';
import type { Services } from '../services';
import { checkName } from '../store/project-store';
import { presentIn, unseen, withSeen, type Present } from './arrivals';
import { startRun, type Run } from './unattended';

const LOOK_EVERY_MS = 10_000;

export type News = { name: string } & (
  { kind: 'waiting' | 'done'; chatId: string } | { kind: 'failed'; cause: Msg; chatId?: string }
);

function nextTime(schedule: string, after: number): number {
  try {
    return new Cron(schedule, { mode: '5-part' }).nextRun(new Date(after))?.getTime() ?? Infinity;
  } catch {
    throw badInput(msg('routines.notSchedule', { schedule }));
  }
}

export class Scheduler {
  readonly news = new Emitter<News>();
  private readonly running = new Set<string>();
  /** The states of each routine's new files at the last look. */
  private readonly settling = new Map<string, string>();
  private readonly closing = new AbortController();
  private timer?: NodeJS.Timeout;

  constructor(private readonly services: Services) {}

  start(): void {
    this.timer = setInterval(() => void this.look(), LOOK_EVERY_MS).unref();
  }

  close(): void {
    clearInterval(this.timer);
    this.closing.abort();
  }

  private foldersOf(routine: RoutineDraft): string[] {
    return projectIn(this.services.settings.get(), routine.projectId)?.folders ?? routine.folders;
  }

  /** Only what happens from now on starts it. */
  async save({ id = randomUUID(), ...draft }: RoutineDraft): Promise<Routine> {
    const { routines } = this.services;
    const old = routines.list().find((one) => one.id === id);
    const routine = { ...draft, id, name: draft.name.trim(), schedule: draft.schedule.trim(), lastRun: old?.lastRun };
    const { name, request, schedule, watches } = routine;
    checkName(
      routines.list().filter((other) => other.id !== id),
      name,
    );
    if (!request.trim()) throw badInput(msg('routines.writeRoutineDo'));
    if (schedule && nextTime(schedule, Date.now()) === Infinity)
      throw badInput(msg('routines.timeNeverComes', { schedule }));
    if (schedule || watches) requestOf(routine, schedule ? {} : { files: name });
    if (watches && !this.foldersOf(routine).some((folder) => contains(folder, watches)))
      throw badInput(msg('routines.notRoutineFolders', { name: baseName(watches) }));
    routines.save(routine, { doneUntil: Date.now(), seen: watches ? withSeen([], await presentIn(watches)) : [] });
    return routine;
  }

  /** A routine runs once at a time. */
  async run(routine: Routine, values: Record<string, string> = {}): Promise<Run> {
    const { id, name } = routine;
    if (this.running.has(id)) throw new WrenchyError('chat-busy', msg('routines.routineStillRunning', { name }));
    const text = requestOf(routine, values);
    const whole =
      values.files && !routine.request.includes('{files}') ? `${text}\n\nThe new files: ${values.files}` : text;
    this.running.add(id);
    const { chatId, ended } = await startRun(this.services, routine, whole, this.closing.signal, (own) =>
      this.news.emit({ kind: 'waiting', name, chatId: own }),
    ).catch((error: unknown) => {
      this.running.delete(id);
      throw error;
    });
    const finished = ended.then(async (reply) => {
      if (this.closing.signal.aborted) return reply;
      await this.passOverOwnFiles(routine, reply.id);
      if (reply.error) this.news.emit({ kind: 'failed', name, chatId, cause: msgIn(reply.error, 'message') });
      else if (reply.state !== 'stopped') this.news.emit({ kind: 'done', name, chatId });
      return reply;
    });
    void finished
      .catch((error: unknown) => this.news.emit({ kind: 'failed', name, chatId, cause: msgOf(error) }))
      .finally(() => this.running.delete(id));
    return { chatId, ended: finished };
  }

  /** What a run has written into its own folder must not start it again. */
  private async passOverOwnFiles({ id, watches }: Routine, turnId: string): Promise<void> {
    const { routines } = this.services;
    const { seen } = routines.watermark(id) ?? {};
    if (!watches || !seen) return;
    const { entries } = await historyOf(this.services, { id: turnId, maxFiles: Number.MAX_SAFE_INTEGER });
    const own = new Set(entries.flatMap(({ files }) => files.map(({ path, to }) => baseName(to ?? path))));
    const present = await presentIn(watches).catch((): Present[] => []);
    const others = unseen(present, seen).filter(({ name }) => !own.has(name));
    routines.advance(id, {
      seen: withSeen(
        seen,
        present.filter((file) => !others.includes(file)),
      ),
    });
  }

  /** The new files, once they have stayed the same from one look to the next. */
  private async arrivalsFor(routine: Routine, seen: string[]): Promise<string[]> {
    const { id, watches } = routine;
    // The folder may be on a disk that is not connected.
    const present = await presentIn(watches).catch(() => undefined);
    if (!present) return [];
    const fresh = unseen(present, seen);
    const state = fresh.map((file) => file.state).join('\n');
    const isSettled = !state || this.settling.get(id) === state;
    this.settling.set(id, state);
    if (!isSettled) return [];
    const marks = withSeen(seen, present);
    if (String(marks) !== String(seen)) this.services.routines.advance(id, { seen: marks });
    const [root, ...more] = this.foldersOf(routine);
    return fresh.map(({ name }) =>
      root && more.length === 0 ? relative(root, join(watches, name)) : join(watches, name),
    );
  }

  /** Resolves with the runs that it has started. */
  async look(now = Date.now()): Promise<Run[]> {
    const { routines } = this.services;
    const runs: Run[] = [];
    for (const routine of routines.list()) {
      const { id, name, schedule, watches } = routine;
      const watermark = routines.watermark(id);
      if (!watermark || this.running.has(id)) continue;
      try {
        const files = watches ? await this.arrivalsFor(routine, watermark.seen) : [];
        const isDue = !!schedule && nextTime(schedule, watermark.doneUntil) <= now;
        if (isDue) routines.advance(id, { doneUntil: now });
        if (isDue || files.length > 0)
          runs.push(await this.run(routine, files.length > 0 ? { files: files.join(', ') } : {}));
      } catch (error) {
        this.news.emit({ kind: 'failed', name, cause: msgOf(error) });
      }
    }
    return runs;
  }
}
