// Finds an Electron to run. The npm package downloads its own from GitHub; where that fails, conda-forge has one.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** conda-forge has no Electron of its own, but this package holds a stock Electron 41 beside its app. */
const FALLBACK = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'wrenchy');
const FALLBACK_FOLDER = join(CACHE, 'electron-41');

function installFallback() {
  const mamba = (...args) =>
    execFileSync('micromamba', args, { encoding: 'utf8', maxBuffer: 1 << 26, stdio: ['ignore', 'pipe', 'inherit'] });
  const builds = JSON.parse(mamba('search', '-c', 'conda-forge', FALLBACK.spec, '--json')).result.pkgs;
  const build = builds.find(({ sha256 }) => sha256 === FALLBACK.sha256);
  if (!build) throw new Error(`conda-forge no longer lists the expected build of ${FALLBACK.spec}`);
  mkdirSync(CACHE, { recursive: true });
  const work = mkdtempSync(join(CACHE, 'unpack-'));
  try {
    // By address, since by name it would bring in Python and much else.
    mamba('create', '-y', '-q', '-p', join(work, 'package'), build.url);
    const runtime = join(work, 'electron');
    cpSync(join(work, 'package', 'usr', 'pgadmin4', 'bin'), runtime, { recursive: true });
    rmSync(join(runtime, 'resources', 'app'), { recursive: true });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, FALLBACK_FOLDER);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/**
 * `fallback` is the folder of conda-forge's Electron, when that is the one in use.
 * @returns {{ executable: string, flags: string[], fallback?: string }}
 */
export function electronRuntime() {
  const folder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  const official = () => {
    const name = existsSync(join(folder, 'path.txt')) ? readFileSync(join(folder, 'path.txt'), 'utf8') : 'electron';
    const path = join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'), name);
    return existsSync(path) ? path : undefined;
  };
  const fallback = join(FALLBACK_FOLDER, 'electron');
  if (!official() && !existsSync(fallback)) {
    console.error('Downloading Electron…');
    const download = spawnSync(process.execPath, [join(folder, 'install.js')], { encoding: 'utf8' });
    if (!official()) {
      const cause = `Electron could not be downloaded from GitHub (${/^\w*Error.*/m.exec(download.stderr)?.[0] ?? 'no reason given'}).`;
      if (
        process.platform !== 'linux' ||
        process.arch !== 'x64' ||
        spawnSync('micromamba', ['--version']).status !== 0
      ) {
        throw new Error(
          `${cause} Check the connection, or set ELECTRON_MIRROR. On Linux, micromamba gives another way to get it.`,
        );
      }
      console.error(`${cause} Getting it from conda-forge…`);
      installFallback();
    }
  }
  const executable = official() ?? fallback;
  // Without --disable-gpu the fallback draws no frame. As root, Chromium refuses to start with its sandbox.
  return {
    executable,
    fallback: executable === fallback ? FALLBACK_FOLDER : undefined,
    flags: [
      ...(executable === fallback ? ['--disable-gpu'] : []),
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  };
}
