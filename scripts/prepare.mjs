// Brings a clone up to date: installs what the lock file lists and builds, each only when it is stale.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installReaderFiles } from './reader-files.mjs';
import { installSearchModel } from './search-model.mjs';

export const ROOT = join(import.meta.dirname, '..');
const SOURCES = ['electron', 'src', 'resources'];
const BUILD_SCRIPTS = ['scripts/reader-files.mjs', 'scripts/prime-theme.mjs', 'scripts/prime-styles-once.mjs'];

/** Output goes to stderr, so that stdout belongs to the command that follows. */
function run(command, args, options = {}) {
  const { status } = spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

async function whenStale(stampPath, files, work) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(join(ROOT, file)));
  const digest = hash.digest('hex');
  const stamp = join(ROOT, stampPath);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, digest);
}

function install() {
  const installed = (path, { version, optional }) => {
    const manifest = join(ROOT, path, 'package.json');
    return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version === version : optional;
  };
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  if (Object.entries(packages).every(([path, entry]) => path === '' || installed(path, entry))) return;
  console.error('Installing dependencies…');
  // No dependency needs an install script. On Windows, npm is a .cmd file and needs a shell.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', [], { shell: true });
}

function build() {
  const files = SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  )
    .filter((file) => !file.includes('.test.') && statSync(join(ROOT, file)).isFile())
    .sort();
  return whenStale('out/.sources', [...files, 'package.json', 'electron.vite.config.ts', ...BUILD_SCRIPTS], () => {
    console.error('Building…');
    run(process.execPath, [
      join(ROOT, 'node_modules', 'electron-vite', 'bin', 'electron-vite.js'),
      'build',
      '--logLevel',
      'warn',
    ]);
    copyFileSync(join(ROOT, 'resources', 'icons', 'icon.png'), join(ROOT, 'out', 'icon.png'));
    installReaderFiles(files);
  });
}

// npm leaves the lock file out of a package, and has installed the dependencies by then.
if (existsSync(join(ROOT, 'package-lock.json'))) install();
await build();
// Without a network the app still builds, and the next run tries again.
if (existsSync(join(ROOT, 'package-lock.json')))
  await whenStale('out/.search-model', ['package.json', 'scripts/search-model.mjs'], installSearchModel).catch(
    (error) =>
      console.error(`The search model could not be downloaded, so files are found by words alone: ${error.message}`),
  );
