/** What `wrenchy serve` adds to a tool call, for one client and for fifty. Fails if a call is lost or it is too slow. */
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { quantile } from '../statistics';
import { bareClient, gateway, type Route } from './routes';

const WARM_UP = 100;
const CALLS = 300;
const CLIENTS = 50;
const ROUNDS = 10;
const CHANGES = WARM_UP + CALLS + CLIENTS * ROUNDS;
/** The most that a median through /rpc may be, as a multiple of the baseline's. */
const MAX_RATIO = 3;

type Work = (route: Route) => Promise<unknown>;

const search: Work = (route) => route.call('buscar_verificacion', { estado: 'PENDIENTE', limit: 10 });
const change: Work = (route) =>
  route.call('cambiar_a_verificado', {
    id: route.nextPending(),
    moderador_id: 'c0000000-0000-4000-8000-000000000001',
    razon: 'Documentación completa',
  });

async function timed(work: Work, route: Route): Promise<number> {
  const start = performance.now();
  await work(route);
  return performance.now() - start;
}

/** The routes take turns call by call, so that whatever else the machine does slows both alike. */
async function oneClient(work: Work, routes: Route[]): Promise<number[][]> {
  const times = routes.map((): number[] => []);
  for (let call = 0; call < WARM_UP + CALLS; call++)
    for (const [at, route] of routes.entries()) times[at]?.push(await timed(work, route));
  return times.map((all) => all.slice(WARM_UP));
}

async function manyClients(routes: Route[]): Promise<number[][]> {
  const times = routes.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, route] of routes.entries()) {
      const client = async (): Promise<unknown> =>
        times[at]?.push(await timed(search, route), await timed(change, route));
      await Promise.all(Array.from({ length: CLIENTS }, client));
    }
  }
  return times;
}

function report(label: string, [ours = [], baseline = []]: number[][]): void {
  const ratio = quantile(ours, 0.5) / quantile(baseline, 0.5);
  const figures = [quantile(ours, 0.5), quantile(ours, 0.95), quantile(baseline, 0.5)];
  console.log(`| ${label} | ${figures.map((ms) => `${ms.toFixed(1)} ms`).join(' | ')} | ${ratio.toFixed(1)}× |`);
  if (ratio > MAX_RATIO) process.exitCode = 1;
}

const folder = mkdtempSync(join(tmpdir(), 'wrenchy-bench-'));
const routes: Route[] = [];
try {
  const served = await gateway(folder, CHANGES);
  routes.push(served);
  routes.push(await bareClient(folder, CHANGES));
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]}\n`);
  console.log('| Call | Median | 95th percentile | Baseline median | Ratio |\n| --- | --- | --- | --- | --- |');
  report('Search', await oneClient(search, routes));
  report('State change', await oneClient(change, routes));
  report(`Both, from ${CLIENTS} clients at once`, await manyClients(routes));
  console.log(`\n${CHANGES} changes through /rpc left ${served.auditRows()} audit rows. The target is ${MAX_RATIO}×.`);
  if (served.auditRows() !== CHANGES) process.exitCode = 1;
} finally {
  await Promise.all(routes.map((route) => route.close()));
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
