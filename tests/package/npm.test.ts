import { cpSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { ROOT, tempFolder } from '../support/world';
import { run, useApp, useBundledServers } from './installed';

// `npm run` passes on settings that point at this project, which a user's shell doesn't have.
const OWN = /^(npm_(package|lifecycle|config_(local_prefix|prefix))|NODE_ENV$|VITEST)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN.test(name)));

const SOURCES = {
  async 'npm pack'(folder) {
    await run('npm', ['pack', '--pack-destination', folder], { cwd: ROOT, env });
    return join(folder, readdirSync(folder)[0]);
  },
  /** The files as they are now, so that changes are tested before they are committed. */
  async 'a git URL'(folder) {
    const filter = (path) => !/^(\.git|node_modules|out|dist|test-results)$/.test(relative(ROOT, path));
    cpSync(ROOT, folder, { recursive: true, filter });
    const git = (...args) =>
      run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: folder });
    await git('init');
    await git('add', '.');
    await git('commit', '--no-gpg-sign', '-qm', 'Everything');
    return `git+${pathToFileURL(folder)}`;
  },
};

test.skipIf(process.platform === 'win32').each(Object.keys(SOURCES))(
  'installed from %s, wrenchy works in a terminal and in its window',
  async (name) => {
    const source = await SOURCES[name](tempFolder());
    const project = tempFolder({ 'package.json': '{}' }, 'My project');
    await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], { cwd: project, env });
    const command = join(project, 'node_modules', '.bin', 'wrenchy');
    await useBundledServers(command, env);
    await useApp(command, env);
  },
);
