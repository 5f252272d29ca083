/** The readers' speed beside `pdftotext` and `tesseract`, and on files ten times as large. Fails if a ratio is over its limit. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { diffArrays } from 'diff';
import { DocumentWorker } from '../../electron/documents/document-worker';
import { withoutMarks } from '../../src/shared/reading-marks';
import { docxOf, xlsxOf } from '../../tests/support/documents';
import { drawnPdf, linesAt, pictureOf, pngOf } from '../../tests/support/pages';
import { median } from '../statistics';

const ROOT = join(import.meta.dirname, '..', '..');
const RUNS = 5;
const LINES_PER_PAGE = 45;
/** Ordinary prose that every checkout has. */
const PROSE = readFileSync(join(ROOT, 'node_modules', 'typescript', 'LICENSE.txt'), 'utf8')
  .replace(/\s+/g, ' ')
  .match(/\S.{70,90}(?= )/g)!;

const folder = mkdtempSync(join(tmpdir(), 'wrenchy-bench-'));
const lines = (amount: number, from = 0): string[] =>
  Array.from({ length: amount }, (_, at) => PROSE[(from + at) % PROSE.length]!);
const pdfWith = (pages: number): Promise<Buffer> =>
  drawnPdf(Array.from({ length: pages }, (_, at) => linesAt(lines(LINES_PER_PAGE, at))));

/** In a new thread, so that loading the reader counts, as starting the command does. */
async function read(name: string, bytes: Buffer): Promise<string> {
  const worker = new DocumentWorker(join(ROOT, 'out', 'main'));
  const parts = await worker.run('parts', [name, bytes, 1e8]).finally(() => worker.close());
  return parts.map(({ text }) => text).join('\n');
}

function command(program: string, name: string, bytes: Buffer): () => string {
  writeFileSync(join(folder, name), bytes);
  const env = { ...process.env, OMP_THREAD_LIMIT: '1' };
  return () => execFileSync(program, [name, '-'], { cwd: folder, env, maxBuffer: 1e8, stdio: 'pipe' }).toString();
}

async function compare(title: string, limit: number, ...both: [() => unknown, () => unknown]): Promise<void> {
  const times: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++)
    for (const [at, work] of both.entries()) {
      const started = performance.now();
      await work();
      times[at]!.push((performance.now() - started) / 1000);
    }
  const [own, baseline] = times.map(median) as [number, number];
  console.log(
    `| ${title} | ${own.toFixed(2)} s | ${baseline.toFixed(2)} s | ${(own / baseline).toFixed(1)} × | ${limit} × |`,
  );
  if (own / baseline > limit) process.exitCode = 1;
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log('| | Time | Baseline | Ratio | Limit |\n| --- | --: | --: | --: | --: |');
const [book, scan] = [await pdfWith(300), pngOf(await pictureOf(lines(LINES_PER_PAGE)))];
await compare(
  'A PDF of 300 pages, against `pdftotext`',
  4,
  () => read('a.pdf', book),
  command('pdftotext', 'a.pdf', book),
);
await compare('A scanned page, against `tesseract`', 2, () => read('a.png', scan), command('tesseract', 'a.png', scan));

const SAMPLES: [string, string, (size: number) => Buffer | Promise<Buffer>][] = [
  ['pdf', '1,000 pages against 100', (size) => pdfWith(100 * size)],
  ['docx', '20,000 paragraphs against 2,000', (size) => docxOf(lines(2000 * size))],
  [
    'xlsx',
    '50,000 rows against 5,000',
    (size) => xlsxOf({ A: lines(5000 * size).map((line, at) => [at, line, at / 4]) }),
  ],
  ['html', '20,000 paragraphs against 2,000', (size) => Buffer.from(`<p>${lines(2000 * size).join('<p>')}`)],
];
for (const [kind, sizes, make] of SAMPLES) {
  const [large, usual] = [await make(10), await make(1)];
  await compare(
    `${kind.toUpperCase()}, ${sizes}`,
    12,
    () => read(`a.${kind}`, large),
    () => read(`a.${kind}`, usual),
  );
}

const [written, recognised] = [lines(LINES_PER_PAGE).join(' '), withoutMarks(await read('a.png', scan))].map((text) =>
  text.split(/\s+/),
) as [string[], string[]];
const right = diffArrays(written, recognised).reduce(
  (sum, { added, removed, count }) => sum + (added || removed ? 0 : count),
  0,
);
console.log(`\nOf the scan's ${written.length} words, ${right} were right.`);
if (right < written.length * 0.98) process.exitCode = 1;
rmSync(folder, { recursive: true });
