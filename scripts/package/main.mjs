// Packages the built app for this system and processor.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'electron-builder';
import { electronRuntime } from '../electron-runtime.mjs';
import { SEARCH_MODEL } from '../search-model.mjs';
import { builderConfig } from './config.mjs';
import { makeArchive, makeDeb } from './linux.mjs';
import { MANIFEST, ROOT, stageApp } from './stage.mjs';

async function packageApp(work) {
  const { values } = parseArgs({ options: { dir: { type: 'boolean' }, output: { type: 'string' } } });
  const output = resolve(values.output ?? join(ROOT, 'dist'));
  if (!existsSync(SEARCH_MODEL)) throw new Error('The search model is missing. It is downloaded from Hugging Face.');
  const { fallback } = electronRuntime();
  const electronVersion = fallback
    ? readFileSync(join(fallback, 'version'), 'utf8').trim()
    : MANIFEST.dependencies.electron;
  const projectDir = join(work, 'app');
  stageApp(projectDir, { withoutGpu: !!fallback });
  const make = (options) =>
    build({
      projectDir,
      publish: 'never',
      config: builderConfig({ output, electronVersion, electronDist: fallback }),
      ...options,
    });

  const linux = process.platform === 'linux';
  await make({ dir: linux || values.dir });
  if (!linux || values.dir) return output;

  const unpacked = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  const file = (extension) => join(output, `${MANIFEST.name}-${MANIFEST.version}-linux-${process.arch}.${extension}`);
  const hasDpkg = spawnSync('dpkg-deb', ['--version']).status === 0;
  if (!hasDpkg) console.error('No .deb was made, because dpkg-deb is not installed.');
  await Promise.all([
    makeArchive(unpacked, file('tar.gz')),
    hasDpkg && makeDeb(unpacked, file('deb'), join(work, 'deb')),
  ]);
  const skipped = (why) => console.error(`No AppImage was made, because its tools come from GitHub: ${why}`);
  if (fallback) skipped('Electron could not be downloaded from there either.');
  else await make({ linux: ['AppImage'], prepackaged: unpacked }).catch((error) => skipped(error.message));
  return output;
}

const work = mkdtempSync(join(tmpdir(), 'wrenchy-package-'));
try {
  console.log(`The packages are in ${await packageApp(work)}`);
} catch (error) {
  console.error(`Packaging failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(work, { recursive: true, force: true });
}
