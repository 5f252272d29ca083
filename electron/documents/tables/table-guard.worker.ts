/**
 * The main thread of the process that queries tables. SQLite blocks the thread that it runs in, so that is another one,
 * and this one is free to watch the time, the memory and the parent.
 */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { badInput, problemOf } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { SPLIT_IT, Unreadable } from '../limits';
import type { TableLimits } from './table-process';
import type { Reply, Request, Stage } from './tables.worker';

const WATCH_MS = 50;
/** A longer gap between two looks means that the machine slept. */
const MAX_GAP_MS = 2000;
const NARROW_IT = msg('tables.checkEveryJoin');

const limits = JSON.parse(process.argv[2]!) as TableLimits;
const thread = new Worker(join(import.meta.dirname, 'tables.worker.js'), {
  execArgv: [],
  resourceLimits: { maxOldGenerationSizeMb: limits.read.megabytes * 1.5, maxYoungGenerationSizeMb: 24 },
});
let watch: NodeJS.Timeout | undefined;
let file: string | undefined;

function reply(message: Reply): void {
  clearInterval(watch);
  process.send?.(message);
}

const giveUp = (error: unknown): void => reply({ problem: problemOf(error), stuck: true });

const tooBig = (): Error =>
  file === undefined
    ? badInput(msg('tables.queryTooLarge', { narrowIt: NARROW_IT }))
    : new Unreadable(file, msg('common.needsTooMuchMemory'), SPLIT_IT);

const tooSlow = (seconds: number): Error =>
  file === undefined
    ? badInput(msg('tables.queryTooSlow', { seconds, narrowIt: NARROW_IT }))
    : new Unreadable(file, msg('common.takesOverSecondsRead', { seconds }), SPLIT_IT);

function begin({ stage }: Stage): void {
  clearInterval(watch);
  file = stage.file;
  const { seconds, megabytes } = file === undefined ? limits.query : limits.read;
  const memory = process.memoryUsage.rss();
  let [elapsedMs, last] = [0, performance.now()];
  watch = setInterval(() => {
    elapsedMs += Math.min(performance.now() - last, MAX_GAP_MS);
    last = performance.now();
    if (process.memoryUsage.rss() - memory > megabytes * 1e6) giveUp(tooBig());
    else if (elapsedMs > seconds * 1000) giveUp(tooSlow(seconds));
  }, WATCH_MS);
}

thread.on('message', (message: Stage | Reply) => ('stage' in message ? begin(message) : reply(message)));
thread.on('error', (error: NodeJS.ErrnoException) =>
  giveUp(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooBig() : error),
);
process.on('message', (request: Request) => thread.postMessage(request));
// An ordinary exit would wait for the thread, which may be inside an endless query.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
