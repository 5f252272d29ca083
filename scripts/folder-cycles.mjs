// Fails if folders that stand side by side import each other, directly or through others. Types count too. The files
// that lie beside those folders, such as src/ai/turn.ts, join them up and may import any of them.
// ESLint's rules and knip see only cycles between files, and dependency-cruiser needs Node 22.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const sources = ['src', 'electron', 'resources']
  .flatMap((top) => readdirSync(top, { recursive: true }).map((path) => join(top, path)))
  .filter((path) => /(?<!\.test)\.tsx?$/.test(path));

/** `resources` only gathers folders that have nothing to do with each other. */
const stepsOf = (path) => path.replace(`resources${sep}`, 'resources:').split(sep);

/** From each folder to those beside it that it imports, with a file that does so. */
const imports = new Map();
for (const file of sources) {
  for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
    const base = join(dirname(file), fileName);
    const target = fileName.startsWith('.') && [`${base}.ts`, `${base}.tsx`, join(base, 'index.ts')].find(existsSync);
    if (!target) continue;
    const paths = [file, target].map(stepsOf);
    const fork = paths[0].findIndex((step, at) => step !== paths[1][at]);
    if (paths.some(({ length }) => fork === length - 1)) continue;
    const [from, to] = paths.map((steps) => steps.slice(0, fork + 1).join('/'));
    imports.set(from, (imports.get(from) ?? new Map()).set(to, `${file} imports ${target}`));
  }
}

const cleared = new Set();
function walk(trail, reasons) {
  for (const [next, reason] of imports.get(trail.at(-1)) ?? []) {
    if (trail.includes(next)) {
      console.error(['Folders import each other:', ...reasons.slice(trail.indexOf(next)), reason].join('\n  '));
      process.exitCode = 1;
    } else if (!cleared.has(next)) walk([...trail, next], [...reasons, reason]);
  }
  cleared.add(trail.at(-1));
}
for (const folder of imports.keys()) if (!cleared.has(folder)) walk([folder], []);
