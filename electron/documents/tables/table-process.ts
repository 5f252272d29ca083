import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { abortable, Queue } from '../../../src/shared/async';
import { errorFrom, WrenchyError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import type { Jobs, Reply, Request } from './tables.worker';

/** The time and added memory that reading one file, and then the query, may take. */
const TABLE_LIMITS = {
  read: { seconds: 60, megabytes: 1500 },
  query: { seconds: 20, megabytes: 1000 },
  idleSeconds: 120,
};
export type TableLimits = typeof TABLE_LIMITS;

/**
 * Runs queries one at a time in a process that starts on first use, and ends when idle, stopped or over a limit. A thread
 * would not do: neither driver can interrupt SQLite, and a terminated thread runs on until its query is done.
 */
export class TableProcess {
  private child?: ChildProcess;
  private readonly queue = new Queue();
  private idle?: NodeJS.Timeout;

  constructor(
    private readonly build: string,
    private readonly limits = TABLE_LIMITS,
  ) {}

  /** While it runs. */
  get pid(): number | undefined {
    return this.child?.pid;
  }

  run<K extends keyof Jobs>(request: Request<K>, signal: AbortSignal): Promise<ReturnType<Jobs[K]>> {
    return abortable(this.queue.run(() => this.send(request, signal)) as Promise<ReturnType<Jobs[K]>>, signal);
  }

  end(): void {
    clearTimeout(this.idle);
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private start(): ChildProcess {
    const child = fork(join(this.build, 'table-guard.worker.js'), [JSON.stringify(this.limits)], {
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const forget = (): void => void (this.child === child && this.end());
    return child.on('error', forget).on('exit', forget);
  }

  private async send(request: Request, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    clearTimeout(this.idle);
    const child = (this.child ??= this.start());
    let fail: (cause: unknown, killedBy?: unknown) => void = () => undefined;
    const replied = new Promise<Reply>((resolve, reject) => {
      fail = (cause, killedBy) =>
        reject(new WrenchyError('internal', msg('tables.processTablesEnded', { killedBy: String(killedBy ?? cause) })));
      child.once('message', resolve).once('exit', fail).once('error', fail).send(request);
    });
    let reply: Reply;
    try {
      reply = await abortable(replied, signal);
    } catch (error) {
      this.end();
      throw error;
    } finally {
      child.off('exit', fail).off('error', fail);
    }
    if ('problem' in reply && reply.stuck) this.end();
    else this.idle = setTimeout(() => this.end(), this.limits.idleSeconds * 1000).unref();
    if ('problem' in reply) throw errorFrom(reply.problem);
    return reply.value;
  }
}
