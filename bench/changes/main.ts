/** The speed of moving many files and of undoing that, and what kills do. Fails if a target is missed. */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Checkpoints } from '../../electron/changes/checkpoints';
import { quantile } from '../statistics';
import { act } from './actions';
import { measureKills } from './kills';

const RUNS = 7;
const LIMITS = { ofLoop: 5, ofTenth: 12 };
const KILLS = Number(process.argv[2] ?? 1000);
const OTHER_DRIVE = '/dev/shm';

async function inScratch<T>(parent: string, work: (root: string) => Promise<T>): Promise<T> {
  const root = realpathSync(mkdtempSync(join(parent, 'wrenchy-bench-')));
  return work(root).finally(() => rmSync(root, { recursive: true, force: true }));
}

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure(root: string, files: number): Promise<Record<'loop' | 'move' | 'undo', number>> {
  const [folder, store] = [join(root, 'Documents'), new Checkpoints(join(root, 'home'))];
  const pairs = Array.from(
    { length: files },
    (_, at) => [join(folder, `note ${at}.txt`), join(folder, 'Old', `note ${at}.txt`)] as const,
  );
  mkdirSync(join(folder, 'Old'), { recursive: true });
  for (const [path] of pairs) writeFileSync(path, path.padEnd(2000));
  const times = { loop: [] as number[], move: [] as number[], undo: [] as number[] };
  for (let run = 0; run < RUNS; run++) {
    const turnId = `${run}`;
    times.loop.push(await timed(() => pairs.forEach(([from, to]) => renameSync(from, to))));
    for (const [from, to] of pairs) renameSync(to, from);
    const values = { pattern: '*.txt', to: join(folder, 'Old') };
    times.move.push(await timed(() => act(store, folder, { turnId, kind: 'move-many', values })));
    times.undo.push(await timed(() => act(store, folder, { turnId, direction: 'undo' })));
  }
  return { loop: quantile(times.loop, 0.5), move: quantile(times.move, 0.5), undo: quantile(times.undo, 0.5) };
}

const large = await inScratch(tmpdir(), (root) => measure(root, 5000));
const small = await inScratch(tmpdir(), (root) => measure(root, 500));
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log('| | 5,000 files | Against the loop | Against 500 files |\n| --- | --: | --: | --: |');
for (const [key, name] of [
  ['loop', 'A loop of `renameSync`'],
  ['move', 'Moving'],
  ['undo', 'Undoing'],
] as const) {
  const [ofLoop, ofTenth] = [large[key] / large.loop, large[key] / small[key]];
  console.log(`| ${name} | ${large[key].toFixed(0)} ms | ${ofLoop.toFixed(1)} × | ${ofTenth.toFixed(1)} × |`);
  if (key !== 'loop' && (ofLoop > LIMITS.ofLoop || ofTenth > LIMITS.ofTenth)) process.exitCode = 1;
}

const { kills, midPlan, wrong } = await inScratch(tmpdir(), (root) =>
  inScratch(existsSync(OTHER_DRIVE) ? OTHER_DRIVE : root, (home) => measureKills(join(root, 'Documents'), home, KILLS)),
);
console.log(`\n${kills} kills, ${midPlan} of them in mid-plan. Left in a wrong state: ${wrong}.`);
if (wrong > 0) process.exitCode = 1;
