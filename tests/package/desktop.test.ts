import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import which from 'which';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BUILD, ROOT } from '../support/world';
import { askInTerminal, run, useApp, useBundledServers } from './installed';

describe.runIf(process.platform === 'linux')('the packaged Linux app', () => {
  let work;
  let app;
  let env;
  const made = (extension) =>
    join(
      work,
      readdirSync(work).find((name) => name.endsWith(extension)),
    );
  const command = () => join(app, 'resources', 'bin', 'wrenchy');

  beforeAll(async () => {
    work = mkdtempSync(join(tmpdir(), 'wrenchy-'));
    await run(process.execPath, [join(ROOT, 'scripts', 'package', 'main.mjs'), '--output', work]);
    app = join(work, "Ana's programs");
    const bin = join(work, 'bin');
    for (const folder of [app, bin]) mkdirSync(folder);
    await run('tar', ['-xzf', made('.tar.gz'), '--strip-components=1', '-C', app]);
    for (const name of ['readlink', 'id']) symlinkSync(await which(name), join(bin, name));
    env = { PATH: bin, HOME: work, DISPLAY: process.env.DISPLAY, XAUTHORITY: process.env.XAUTHORITY };
  });
  afterAll(() => rmSync(work, { recursive: true, force: true, maxRetries: 5 }));

  test('works in the window and a terminal at once, with no Node on the PATH', async () => {
    await useApp(command(), env);
    const { stdout } = await run('ps', ['-A', '-ww', '-o', 'args=']);
    expect(stdout).toContain(`${app}/wrenchy ${app}/resources/app.asar/out/main/files-server.js`);
  });

  test('runs its own servers, with no Node on the PATH', () => useBundledServers(command(), env));

  test('has its fuses set', async () => {
    const wire = await getCurrentFuseWire(join(app, 'wrenchy'));
    const expected = {
      RunAsNode: '1',
      GrantFileProtocolExtraPrivileges: '0',
      EnableNodeOptionsEnvironmentVariable: '0',
      EnableNodeCliInspectArguments: '0',
      EnableEmbeddedAsarIntegrityValidation: '1',
      OnlyLoadAppFromAsar: '1',
    };
    for (const [name, state] of Object.entries(expected))
      expect(String.fromCharCode(wire[FuseV1Options[name]]), name).toBe(state);
  });

  test('holds the whole build, a keyring that loads, and no more', async () => {
    const script = `
      const list = (path, recursive) => fs.readdirSync(process.argv[1] + path, { recursive });
      const keyring = require(process.argv[1] + '/node_modules/@napi-rs/keyring');
      console.log(JSON.stringify({ main: list('/out/main', true), modules: list('/node_modules'), entry: typeof keyring.AsyncEntry }));`;
    const { stdout } = await run(join(app, 'wrenchy'), ['-e', script, join(app, 'resources', 'app.asar')], {
      env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    });
    const { main, ...rest } = JSON.parse(stdout);
    expect(main.sort()).toEqual(readdirSync(BUILD, { recursive: true }).sort());
    expect(rest).toEqual({ modules: ['@napi-rs'], entry: 'function' });
    expect(readdirSync(join(app, 'locales'))).toEqual(['en-GB.pak', 'en-US.pak', 'es-419.pak', 'es.pak']);
    expect(existsSync(join(app, 'resources', 'default_app.asar'))).toBe(false);
  });

  test.runIf(which.sync('dpkg-deb', { nothrow: true }))(
    'comes as a .deb with a desktop entry, an icon and the command',
    async () => {
      const root = join(work, 'root');
      const { stdout } = await run('dpkg-deb', ['--contents', made('.deb')]);
      expect(stdout).toMatch(/^-rwsr-xr-x root\/root .*chrome-sandbox$/m);
      await run('dpkg-deb', ['--extract', made('.deb'), root]);
      const entry = readFileSync(join(root, 'usr/share/applications/wrenchy.desktop'), 'utf8');
      const field = (name) => new RegExp(`^${name}=(.*)$`, 'm').exec(entry)[1];
      expect(existsSync(join(root, `usr/share/icons/hicolor/512x512/apps/${field('Icon')}.png`))).toBe(true);
      expect(await askInTerminal(join(root, field('Exec')), env)).toBe('The code is 4417.\n');
    },
  );
});
