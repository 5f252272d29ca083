import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Archive } from '../../electron/mcp/bundles/archive';
import { commandOf } from '../../electron/mcp/bundles/launch';
import { manifestOf } from '../../electron/mcp/bundles/manifest';
import { bundleOf, MANIFEST } from '../support/bundles';
import { startServices } from '../support/services';
import { BUILD, homeWith, tempFolder } from '../support/world';

const PHRASE = 'open $& ${HOME} sesame';

async function start() {
  const services = await startServices();
  const install = async (bytes, values = {}) => {
    const offer = await services.bundles.inspect('notes.mcpb', bytes);
    await services.bundles.install({ key: offer.key, values, trusted: true });
    await services.hub.settled();
    return offer;
  };
  const environment = async () =>
    JSON.parse((await services.hub.get('field-notes').call('environment', {}, {})).content[0].text);
  return { ...services, install, environment, folders: () => readdirSync(join(services.home, 'bundles')) };
}

test('a bundle runs on our own Node with its settings, is updated with them kept, and is removed whole', async () => {
  const { install, environment, config, folders, editor, bundles, hub, secrets } = await start();
  const offer = await install(bundleOf(), { phrase: PHRASE, folders: '/one\n/two words' });
  expect(offer).toMatchObject({ id: 'field-notes', runs: 'node ./server/index.mjs <folders>', installed: undefined });
  expect(offer.fields[1].value).toBe(`${homedir()}/Notes`);
  const { env, argv } = await environment();
  expect([env.PASS, env.LIMIT, env.REGION, env.ELECTRON_RUN_AS_NODE, argv]).toEqual([
    PHRASE,
    '5',
    undefined,
    '1',
    ['/one', '/two words'],
  ]);
  expect(readFileSync(config.path, 'utf8')).not.toContain('sesame');

  const update = await install(bundleOf({ version: '1.1.0' }));
  expect([update.installed, update.fields[0], folders()]).toEqual([
    '1.0.0',
    expect.objectContaining({ value: '', isKept: true }),
    [update.key],
  ]);
  expect(await environment()).toMatchObject({ env: { PASS: PHRASE }, argv: ['/one', '/two words'] });

  const { entry } = hub.get('field-notes');
  await editor.remove('field-notes');
  hub.reload();
  await bundles.tidy(entry);
  expect([folders(), await secrets.get(entry.env.phrase.slice(2, -1))]).toEqual([[], undefined]);
});

test("another author's bundle of the same name gets neither its place nor its secret", async () => {
  const { install, bundles } = await start();
  await install(bundleOf(), { phrase: PHRASE });
  const offer = await bundles.inspect('x.mcpb', bundleOf({ author: { name: 'Other Ltd' } }));
  expect([offer.id, offer.fields[0].isKept]).toEqual(['field-notes-2', false]);
});

test.each([
  [{}, '"Access phrase" needs a value.'],
  [{ phrase: 'x', limit: '12' }, '"Limit" must be at most 9.'],
  [{ phrase: 'x', limit: '1,5' }, '"Limit" must be a number'],
  [{ phrase: 'x', folders: 'here' }, '"Folders" needs a full path.'],
])('the settings %j install nothing', async (values, cause) => {
  const { install, home } = await start();
  await expect(install(bundleOf(), values)).rejects.toThrow(cause);
  expect(existsSync(join(home, 'bundles'))).toBe(false);
});

const read = (bytes, platform) => manifestOf(new Archive('x.mcpb', bytes), platform);

/** Its directory claims a size that it doesn't have. */
function inflated() {
  const bytes = bundleOf();
  bytes.writeUInt32LE(1.5e9, bytes.lastIndexOf('PK\x01\x02') + 24);
  bytes.writeUInt16LE(0, bytes.lastIndexOf('PK\x01\x02') + 10);
  return bytes;
}

test.each([
  ['not a ZIP file', Buffer.from('<html>Not found</html>')],
  ['is damaged', bundleOf().subarray(0, 900)],
  ['no manifest.json', bundleOf({}, { 'manifest.json': undefined })],
  ['not valid JSON', bundleOf({}, { 'manifest.json': '{' })],
  ['version 9.0', bundleOf({ manifest_version: '9.0' })],
  ['author: Required', bundleOf({ author: undefined })],
  ['lacks server/index.mjs', bundleOf({}, { 'server/index.mjs': undefined })],
  ['only on macOS', bundleOf({ compatibility: { platforms: ['darwin'] } })],
  ['more than 1 GB', inflated()],
  ...['../x', 'a/../../x', '/x', 'C:\\x', 'a\\..\\..\\x'].map((path) => [
    'outside itself',
    bundleOf({}, { [path]: 'x' }),
  ]),
  ['outside itself', bundleOf({ server: { ...MANIFEST.server, entry_point: '../x.js' } })],
])('a bundle is refused: %s', (cause, bytes) => expect(() => read(bytes, 'linux')).toThrow(cause));

test('a damaged bundle is read or refused by name', () => {
  const whole = bundleOf();
  const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 5 });
  const outcomeOf = (changes) => {
    const bytes = Buffer.from(whole);
    for (const [at, value] of changes) bytes[at] = value;
    try {
      return read(bytes).name;
    } catch (error) {
      return error.message;
    }
  };
  fc.assert(
    fc.property(damage, (changes) => /^field-notes|^x.mcpb can't be installed/.test(outcomeOf(changes))),
    { seed: 1 },
  );
});

test('a signature, a byte order mark and the earlier name of the format are fine, and each system gets its command', () => {
  const mcp_config = {
    command: 'bin/run',
    env: { A: '1' },
    platform_overrides: { win32: { command: 'bin/run.exe', env: { B: '2' } } },
  };
  const written = {
    ...MANIFEST,
    manifest_version: undefined,
    dxt_version: '0.1',
    server: { type: 'binary', entry_point: 'bin/run', mcp_config },
  };
  const bytes = Buffer.concat([
    bundleOf({}, { 'manifest.json': `\uFEFF${JSON.stringify(written)}` }),
    Buffer.from('MCPB_SIG_V1....MCPB_SIG_END'),
  ]);
  expect(['linux', 'win32'].map((platform) => commandOf(read(bytes), platform))).toEqual([
    { command: 'bin/run', args: [], env: { A: '1' } },
    { command: 'bin/run.exe', args: [], env: { A: '1', B: '2' } },
  ]);
});

test('wrenchy install shows what will run, and installs only when told to', () => {
  const [env, path] = [
    { ...process.env, WRENCHY_HOME: homeWith() },
    join(tempFolder({ 'n.mcpb': bundleOf() }), 'n.mcpb'),
  ];
  const wrenchy = (...args) => spawnSync(process.execPath, [join(BUILD, 'cli.js'), ...args], { env, encoding: 'utf8' });
  expect(wrenchy('install', path)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Runs: node[^]*Nothing was installed/),
  });
  expect(wrenchy('install', path, '--yes').stderr).toContain('--set phrase=VALUE');
  expect(wrenchy('install', path, '--yes', '--trust', '--set', 'phrase=a=b').stdout).toContain(
    'as "field-notes", with 11 tools',
  );
  expect(wrenchy('call', 'echo', '{"text":"hi"}').stdout).toContain('echo: hi');
});
