import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { abortable, Queue } from '../../src/shared/async';
import { errorFrom, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import type { Progress } from '../../src/shared/tools';
import type { Jobs, Reply } from './documents.worker';
import { SPLIT_IT, Unreadable } from './limits';

const WORKER_LIMITS = { seconds: 60, megabytes: 1500, idleSeconds: 120 };
const WATCH_MS = 50;

type OnProgress = (progress: Progress) => void;

/** Runs jobs one at a time in a thread that starts on first use, and ends when idle, stopped or over a limit. */
export class DocumentWorker {
  private worker?: Worker;
  private readonly queue = new Queue();
  private idle?: NodeJS.Timeout;
  private closing = new AbortController();

  constructor(
    private readonly build: string,
    private readonly limits = WORKER_LIMITS,
  ) {}

  run<K extends keyof Jobs>(
    job: K,
    args: Parameters<Jobs[K]>,
    signal?: AbortSignal,
    onProgress?: OnProgress,
  ): Promise<Awaited<ReturnType<Jobs[K]>>> {
    const stop = AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]);
    const result = this.queue.run(() => this.send(job, args, stop, onProgress));
    return abortable(result as Promise<Awaited<ReturnType<Jobs[K]>>>, stop);
  }

  /** Ends the thread and every job in hand. */
  close(): void {
    this.closing.abort(new WrenchyError('cancelled', msg('documents.readingWasStopped')));
    this.closing = new AbortController();
    this.end();
  }

  private end(): void {
    clearTimeout(this.idle);
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker(join(this.build, 'documents.worker.js'), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: this.limits.megabytes * 1.5 },
    });
    worker.on('error', () => this.worker === worker && this.end()).unref();
    return worker;
  }

  private async send(
    job: keyof Jobs,
    args: [string, ...unknown[]],
    signal: AbortSignal,
    onProgress?: OnProgress,
  ): Promise<unknown> {
    signal.throwIfAborted();
    clearTimeout(this.idle);
    const { seconds, megabytes, idleSeconds } = this.limits;
    const worker = (this.worker ??= this.start());
    const memory = process.memoryUsage.rss();
    // Counted and not read from the clock, which also runs while the machine sleeps.
    let elapsedMs = 0;
    const tooBig = (): Error => new Unreadable(args[0], msg('common.needsTooMuchMemory'), SPLIT_IT);
    let watch: NodeJS.Timeout | undefined;
    let fail: (error: NodeJS.ErrnoException) => void = () => undefined;
    let hear: (message: Reply | { progress: { page: number; pages: number } }) => void = () => undefined;
    let pagesRecognised = 0;
    const replied = new Promise<Reply>((resolve, reject) => {
      hear = (message) => {
        if (!('progress' in message)) return resolve(message);
        // Each page of a scan has the whole time limit.
        elapsedMs = 0;
        const { page, pages } = message.progress;
        onProgress?.({
          progress: ++pagesRecognised,
          total: pagesRecognised + pages - page + 1,
          ...withCodes({ message: msg('documents.recognisingTextPage', { page, pages }) }),
        });
      };
      fail = (error) => reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooBig() : error);
      // The thread's own limit counts its heap, but not the buffers that a compressed stream unpacks into.
      watch = setInterval(() => {
        if (process.memoryUsage.rss() - memory > megabytes * 1e6) reject(tooBig());
        if ((elapsedMs += WATCH_MS) > seconds * 1000)
          reject(new Unreadable(args[0], msg('common.takesOverSecondsRead', { seconds }), SPLIT_IT));
      }, WATCH_MS);
      worker.on('message', hear).once('error', fail).postMessage({ job, args });
    });
    let reply: Reply;
    try {
      reply = await abortable(replied, signal);
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearInterval(watch);
      worker.off('message', hear).off('error', fail).unref();
    }
    this.idle = setTimeout(() => this.end(), idleSeconds * 1000).unref();
    if ('unreadable' in reply) throw new Unreadable(...reply.unreadable);
    if ('problem' in reply) throw errorFrom(reply.problem);
    return reply.value;
  }
}
