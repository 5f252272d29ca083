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

const SCENARIOS = [
  'initialize',
  'tools_call',
  'elicitation-sep1034-client-defaults',
  'sse-retry',
  ...[
    'metadata-default',
    'metadata-var1',
    'metadata-var2',
    'metadata-var3',
    'basic-cimd',
    'scope-from-www-authenticate',
    'scope-from-scopes-supported',
    'scope-omitted-when-undefined',
    'scope-step-up',
    'scope-retry-limit',
    'token-endpoint-auth-basic',
    'token-endpoint-auth-post',
    'token-endpoint-auth-none',
    'pre-registration',
    'resource-mismatch',
    'offline-access-scope',
    'offline-access-not-supported',
    '2025-03-26-oauth-metadata-backcompat',
    '2025-03-26-oauth-endpoint-fallback',
  ].map((name) => `auth/${name}`),
];

const node = newerNode();
const suite = join(ROOT, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
const driver = `"${process.execPath}" --import tsx tests/conformance/driver.ts`;
const scenarios = process.argv.length > 2 ? process.argv.slice(2) : SCENARIOS;
// One at a time: some check timings, which a busy machine would upset.
const failed = scenarios.filter((scenario) => {
  const { status, stdout, stderr } = spawnSync(node, [suite, 'client', '--command', driver, '--scenario', scenario], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  console.log(status === 0 ? `ok ${scenario}` : `FAILED ${scenario}\n${stdout}${stderr}`);
  return status !== 0;
});
console.log(`conformance: ${scenarios.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length > 0 ? 1 : 0;
