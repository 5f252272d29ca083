/**
 * A sum over a million CSV rows, against the `sqlite3` command's import and query. Fails if a limit is passed.
 * Processor time and memory come from /proc, so it runs on Linux only.
 */
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { formatBytes } from '../../src/shared/text';
import { quantile } from '../statistics';

const ROWS = 1_000_000;
const LIMITS = { ratio: 3, megabytes: 300 };
const TICKS_PER_SECOND = 100;
const SERVER = join(import.meta.dirname, '..', '..', 'out', 'main', 'documents-server.js');
const SQL = 'SELECT sum(Amount) FROM sales';
const REGIONS = ['North', 'South', 'East', 'West'];
const CALLS = {
  query_tables: { paths: ['sales.csv'], sql: SQL },
  query_table: { path: 'sales.csv', operation: 'sum', column: 'Amount' },
};

interface Style {
  delimiter: string;
  cells(id: number, day: string, customer: string, region: string, amount: string): (string | number)[];
}

const STYLES: Record<string, Style> = {
  plain: { delimiter: ',', cells: (...cells) => cells },
  quoted: { delimiter: ',', cells: (id, day, customer, ...rest) => [id, day, `"${customer}, Ltd"`, ...rest] },
  german: {
    delimiter: ';',
    cells: (id, day, customer, region, amount) => [
      id,
      day.split('-').reverse().join('.'),
      customer,
      region,
      `${amount.replace('.', ',').replace(/\B(?=\d{3},)/, '.')} €`,
    ],
  },
};

interface Run {
  seconds: number;
  processor: number;
  megabytes: number;
}

/** Gives the sum of the amounts. */
function writeSales(path: string, { delimiter, cells }: Style): number {
  const days = Array.from({ length: 730 }, (_, at) => new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10));
  writeFileSync(path, `${['Id', 'Date', 'Customer', 'Region', 'Amount'].join(delimiter)}\n`);
  let [seed, total, text] = [1, 0, ''];
  const random = (below: number): number => (seed = (seed * 48_271) % 2_147_483_647) % below;
  for (let id = 1; id <= ROWS; id++) {
    const cents = random(500_000);
    total += cents;
    const row = cells(
      id,
      days[random(730)]!,
      `Customer ${random(5000)}`,
      REGIONS[random(4)]!,
      (cents / 100).toFixed(2),
    );
    text += `${row.join(delimiter)}\n`;
    if (id % 10_000 > 0) continue;
    appendFileSync(path, text);
    text = '';
  }
  return total / 100;
}

const proc = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, 'utf8');

/** Of the process itself, or of the children that it has waited for. */
function processorSeconds(pid: number, whose: 'own' | 'children'): number {
  const fields = proc(pid, 'stat').split(') ').at(-1)!.split(' ').map(Number);
  const at = whose === 'own' ? 11 : 13;
  return (fields[at]! + fields[at + 1]!) / TICKS_PER_SECOND;
}

function runCommand(folder: string, { delimiter }: Style): Run {
  const [started, before] = [performance.now(), processorSeconds(process.pid, 'children')];
  execFileSync('sqlite3', [':memory:', '.mode csv', `.separator ${delimiter}`, '.import sales.csv sales', SQL], {
    cwd: folder,
  });
  const processor = processorSeconds(process.pid, 'children') - before;
  return { seconds: (performance.now() - started) / 1000, processor, megabytes: 0 };
}

/** The first call to a new server, so it includes starting the process for tables. Memory is that of both. */
async function runTool(folder: string, name: keyof typeof CALLS, total: number): Promise<Run> {
  const client = new Client({ name: 'benchmark', version: '1' });
  const transport = new StdioClientTransport({ command: process.execPath, args: [SERVER, folder] });
  await client.connect(transport);
  try {
    const server = transport.pid!;
    const [started, before] = [performance.now(), processorSeconds(server, 'own')];
    const { content } = await client.callTool({ name, arguments: CALLS[name] }, undefined, { timeout: 600_000 });
    const seconds = (performance.now() - started) / 1000;
    const { text } = (content as { text: string }[])[0]!;
    if (Number(/\d[\d,.]*/.exec(text)?.[0].replaceAll(',', '')) !== total) throw new Error(`Not ${total}: ${text}`);
    const pids = [server, ...proc(server, `task/${server}/children`).trim().split(' ').map(Number)];
    const sum = (of: (pid: number) => number): number => pids.reduce((all, pid) => all + of(pid), 0);
    return {
      seconds,
      processor: sum((pid) => processorSeconds(pid, 'own')) - before,
      megabytes: sum((pid) => (Number(/VmHWM:\s*(\d+)/.exec(proc(pid, 'status'))?.[1]) * 1024) / 1e6),
    };
  } finally {
    await client.close();
  }
}

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const version = execFileSync('sqlite3', ['--version'], { encoding: 'utf8' }).split(' ')[0];
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, sqlite3 ${version}\n`);
console.log('| File | Through | Time | Ratio | Processor time | Ratio | Peak memory |');
console.log('| --- | --- | --: | --: | --: | --: | --: |');
for (const kind of positionals.length > 0 ? positionals : Object.keys(STYLES)) {
  const style = STYLES[kind];
  if (!style) throw new Error(`The kinds of file are: ${Object.keys(STYLES).join(', ')}.`);
  const folder = mkdtempSync(join(tmpdir(), 'wrenchy-bench-'));
  try {
    const total = writeSales(join(folder, 'sales.csv'), style);
    const runs = { sqlite3: [] as Run[], query_tables: [] as Run[], query_table: [] as Run[] };
    // In turns, so that other work on the machine weighs on all three alike.
    for (let round = 0; round < Number(values.runs); round++) {
      runs.sqlite3.push(runCommand(folder, style));
      for (const tool of ['query_tables', 'query_table'] as const) runs[tool].push(await runTool(folder, tool, total));
    }
    const median = (all: Run[], figure: keyof Run): number =>
      quantile(
        all.map((run) => run[figure]),
        0.5,
      );
    for (const [name, all] of Object.entries(runs)) {
      const ratio = (figure: keyof Run): number => median(all, figure) / median(runs.sqlite3, figure);
      const times = (['seconds', 'processor'] as const).flatMap((figure) => [
        `${median(all, figure).toFixed(2)} s`,
        `${ratio(figure).toFixed(1)} ×`,
      ]);
      const megabytes = Math.max(...all.map((run) => run.megabytes));
      const file = `${kind}, ${formatBytes(statSync(join(folder, 'sales.csv')).size)}`;
      console.log(`| ${[file, `\`${name}\``, ...times, megabytes ? `${megabytes.toFixed(0)} MB` : ''].join(' | ')} |`);
      if (ratio('seconds') > LIMITS.ratio || megabytes > LIMITS.megabytes) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
