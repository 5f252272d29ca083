/** How the documents server scales from 500 to 5,000 documents. Fails if a ratio is over its limit. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Source } from '../../src/shared/tools';
import { quantile } from '../statistics';
import { writeCorpus } from './corpus';

const SIZES = [500, 5000];
const SEARCHES = 200;
const CHANGES = 20;
const SERVER = join(import.meta.dirname, '..', '..', 'out', 'main', 'documents-server.js');
/** Loaded before the server, to leave its peak memory in a file. */
const PROBE = `import { writeFileSync } from 'node:fs';
  process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)));`;

const MEASURES = {
  firstPass: { name: 'First pass', unit: 's', limit: 12 },
  memory: { name: 'Peak memory', unit: 'MB', limit: 12 },
  search: { name: 'Search, median', unit: 'ms', limit: 3 },
  slowSearch: { name: 'Search, 95th percentile', unit: 'ms' },
  afterChange: { name: 'Search after a file changed, median', unit: 'ms', limit: 3 },
  afterRestart: { name: 'First search after a restart', unit: 'ms' },
  found: { name: 'Searches that found their document', unit: '%' },
};
type Figures = Record<keyof typeof MEASURES, number>;

interface Running {
  search(query: string): Promise<{ ms: number; files: string[] }>;
  /** Gives the peak memory in megabytes. */
  stop(): Promise<number>;
}

async function start(home: string): Promise<Running> {
  const env = {
    WRENCHY_INDEX: join(home, 'documents.db'),
    WRENCHY_SEARCH_MODEL: 'off',
    OLLAMA_HOST: '',
    PEAK_FILE: join(home, 'peak'),
  };
  const args = ['--import', `data:text/javascript,${encodeURIComponent(PROBE)}`, SERVER, join(home, 'Documents')];
  const client = new Client({ name: 'benchmark', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return {
    async search(query) {
      const started = performance.now();
      const request = { name: 'search_documents', arguments: { query } };
      const result = await client.callTool(request, undefined, { timeout: 3_600_000 });
      const ms = performance.now() - started;
      const text = JSON.stringify(result.content);
      if (result.isError || text.includes('Not searched')) throw new Error(text);
      return { ms, files: (result.structuredContent as { sources: Source[] }).sources.map(({ file }) => file) };
    },
    async stop() {
      await client.close();
      return Number(readFileSync(env.PEAK_FILE, 'utf8')) / 1000;
    },
  };
}

async function measure(home: string, documents: number): Promise<Figures> {
  const samples = writeCorpus(join(home, 'Documents'), documents);
  const server = await start(home);
  const firstPass = (await server.search('anything')).ms / 1000;
  const [times, timesAfterChange]: [number[], number[]] = [[], []];
  let found = 0;
  for (const { file, query } of samples.slice(0, SEARCHES)) {
    const { ms, files } = await server.search(query);
    times.push(ms);
    found += Number(files.includes(file));
  }
  const texts = samples.filter(({ file }) => file.endsWith('.txt')).slice(0, CHANGES);
  for (const [at, { file, query }] of texts.entries()) {
    writeFileSync(join(home, 'Documents', file), `${query} revision${at}`);
    const { ms, files } = await server.search(`${query} revision${at}`);
    if (!files.includes(file)) throw new Error(`The change to ${file} was missed.`);
    timesAfterChange.push(ms);
  }
  const memory = await server.stop();
  const restarted = await start(home);
  const afterRestart = (await restarted.search('anything')).ms;
  await restarted.stop();
  return {
    firstPass,
    memory,
    search: quantile(times, 0.5),
    slowSearch: quantile(times, 0.95),
    afterChange: quantile(timesAfterChange, 0.5),
    afterRestart,
    found: (found / SEARCHES) * 100,
  };
}

const results: Figures[] = [];
for (const documents of SIZES) {
  console.error(`Measuring ${documents} documents…`);
  const home = mkdtempSync(join(tmpdir(), 'wrenchy-bench-'));
  results.push(await measure(home, documents).finally(() => rmSync(home, { recursive: true, force: true })));
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log(`| | ${SIZES.map((size) => `${size.toLocaleString('en')} documents`).join(' | ')} | Ratio | Limit |`);
console.log('| --- | --: | --: | --: | --: |');
for (const [key, measured] of Object.entries(MEASURES)) {
  const [small = 0, large = 0] = results.map((figures) => figures[key as keyof Figures]);
  const limit = 'limit' in measured ? measured.limit : undefined;
  const shown = [small, large].map((value) => `${value.toFixed(value < 100 ? 1 : 0)} ${measured.unit}`);
  const ratio = measured.unit === '%' ? '' : `${(large / small).toFixed(1)} ×`;
  console.log(`| ${[measured.name, ...shown, ratio, limit ? `${limit} ×` : ''].join(' | ')} |`);
  if (limit && large / small > limit) process.exitCode = 1;
}
