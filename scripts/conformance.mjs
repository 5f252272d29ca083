// Runs the official MCP conformance scenarios against Wrenchy's connection code.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './electron-runtime.mjs';

const ROOT = join(import.meta.dirname, '..');

/** The suite needs Node 22. Our driver stays on the Node that runs this. */
function newerNode() {
  if (Number(process.versions.node.split('.')[0]) >= 22) return process.execPath;
  const prefix = join(CACHE, 'node-24');
  const node = join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;
  if (spawnSync('micromamba', ['--version']).status !== 0)
    throw new Error('The conformance suite needs Node 22 or later, or micromamba to fetch it.');
  execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=24'], {
    stdio: 'inherit',
  });
  return node;
}

const node = newerNode();
const suite = join(ROOT, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
const driver = `"${process.execPath}" --import tsx tests/conformance/driver.ts`;
const run = (...args) => spawnSync(node, [suite, ...args], { cwd: ROOT, encoding: 'utf8' });

// Each scenario is listed with the versions that it holds for. Those of extensions are for what Wrenchy doesn't offer.
const listed = [...run('list', '--client').stdout.matchAll(/- (\S+) \[(.*)\]/g)];
const wanted = process.argv.slice(2);
const runs = listed
  .filter(([, scenario]) => wanted.length === 0 || wanted.includes(scenario))
  .flatMap(([, scenario, versions]) =>
    versions
      .split(',')
      .filter((version) => /^\d/.test(version))
      .slice(-2)
      .map((version) => [scenario, version]),
  );
// One at a time: some check timings, which a busy machine would upset.
const failed = runs.filter(([scenario, version]) => {
  const { status, stdout, stderr } = run(
    'client',
    '--command',
    driver,
    '--scenario',
    scenario,
    '--spec-version',
    version,
  );
  console.log(status === 0 ? `ok ${scenario} ${version}` : `FAILED ${scenario} ${version}\n${stdout}${stderr}`);
  return status !== 0;
});
console.log(`conformance: ${runs.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length > 0 || runs.length === 0 ? 1 : 0;
