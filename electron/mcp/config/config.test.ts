import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { english } from '../../../src/shared/i18n';
import { tempFolder } from '../../../tests/support/world';
import { fileVault, Secrets } from '../../system/secrets';
import { ConfigFile } from './config-file';
import { ConfigEditor } from './editor';
import { expand } from './expand';
import { parseConfig } from './parse';
import { parsePaste } from './paste';
import { protect } from './hide-secrets';

const CLEAN =
  '{\n  "mcpServers": {\n    "café": { "command": "run", "args": ["€"], "env": { "PORT": "80" } }\n  }\n}\n';
const entry = (more = {}) => ({ command: 'run', args: [], env: {}, ...more });

function setUp(content = '') {
  const home = tempFolder({ 'mcp.json': content });
  const file = new ConfigFile(join(home, 'mcp.json'));
  const secrets = new Secrets(home, fileVault(home));
  return { home, file, secrets, editor: new ConfigEditor(file, secrets), text: () => readFileSync(file.path, 'utf8') };
}
function stubEnv(values) {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

describe('reading', () => {
  test.each([
    ['comments and trailing commas', CLEAN.replace('} }', '}, }, // mine\n/* more */')],
    ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['UTF-16, big-endian, without a mark', Buffer.from(CLEAN, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(CLEAN.replace('€', '\x80'), 'latin1')],
    ['no-break spaces', CLEAN.replaceAll('  ', '\u00A0')],
    ['"servers"', CLEAN.replace('mcpServers', 'servers')],
    ['a number for text', CLEAN.replace('"80"', '80')],
  ])('a file with %s reads like a clean one', (_, content) => {
    expect(setUp(content).file.read().items).toEqual([
      { id: 'café', entry: entry({ args: ['€'], env: { PORT: '80' } }) },
    ]);
  });

  test('a fault in the syntax names its line and cause', () => {
    expect(() => parseConfig(CLEAN.replace('"run",', '"run"'), 'mcp.json')).toThrow(
      'mcp.json, line 3: a comma is missing',
    );
    expect(() => parseConfig(CLEAN.replace('run', 'C:\\Programs'), 'mcp.json')).toThrow(
      'line 3: a backslash must be written twice',
    );
  });

  test('one bad entry leaves the others', () => {
    expect(
      parseConfig(
        '{"servers": {\n"a": {"args": []},\n"b": {"url": "https://x.example/mcp", "disabled": true}}}',
        'mcp.json',
      ).items.map(({ problem, ...item }) => ({ ...item, ...(problem && { problem: english(problem) }) })),
    ).toEqual([
      { id: 'a', problem: 'mcp.json, line 2, server "a": it needs a "command" or a "url".' },
      { id: 'b', entry: { url: 'https://x.example/mcp', headers: {}, disabled: true } },
    ]);
  });

  test('any text gives servers or a named fault', () => {
    const damaged = fc
      .tuple(fc.nat(CLEAN.length), fc.nat(9), fc.oneof(fc.string(), fc.json()))
      .map(([at, cut, text]) => CLEAN.slice(0, at) + text + CLEAN.slice(at + cut));
    fc.assert(
      fc.property(
        fc.oneof(
          damaged,
          fc.json().map((json) => `{"mcpServers":{"a":${json}}}`),
        ),
        (text) => {
          try {
            for (const item of parseConfig(text, 'f').items) expect(item.entry ?? item.problem).toBeTruthy();
          } catch (error) {
            expect(error.code).toBe('config-invalid');
          }
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('variables, ~ and a whole command line are expanded', async () => {
    const { home, secrets } = setUp();
    writeFileSync(join(home, '.env'), 'FROM_FILE="yes"\n');
    stubEnv({ TOOLS: '/My Tools' });
    await secrets.set('input:key', 'abcdefgh');
    const written = entry({
      command: '${env:TOOLS}/run --flag "a b"',
      args: ['~/x', '${workspaceFolder}'],
      env: { KEY: '${input:key}' },
      cwd: '.',
      envFile: '.env',
    });
    expect(await expand('a', written, { secrets, workspace: home, base: home })).toMatchObject({
      command: '/My Tools/run',
      args: ['--flag', 'a b', `${homedir()}/x`, home],
      env: { KEY: 'abcdefgh', FROM_FILE: 'yes' },
      cwd: home,
    });
    await expect(
      expand('a', entry({ args: ['${env:NOT_SET}'] }), { secrets, workspace: home, base: home }),
    ).rejects.toThrow('NOT_SET is not set');
  });
});

describe('editing', () => {
  const COMMENTED =
    '{\n\t// top\n\t"servers": {\n\t\t"a": { "command": "x" }, // about a\n\t\t// about b\n\t\t"b": {\n\t\t\t"command": "run", // why\n\t\t\t"autoApprove": []\n\t\t}\n\t}\n}\n';

  test("comments and other clients' keys survive adding, changing, renaming and removing", () => {
    const { file, text } = setUp(COMMENTED);
    file.write('c', entry());
    file.write('renamed', entry({ args: ['1'], disabled: true }), 'b');
    file.write('renamed', entry({ args: ['1'] }));
    file.write('a', undefined);
    expect(file.read().items).toEqual([
      { id: 'renamed', entry: entry({ args: ['1'] }) },
      { id: 'c', entry: entry() },
    ]);
    for (const kept of ['// top', '// about b', '// why', 'autoApprove']) expect(text()).toContain(kept);
  });

  test('any run of edits reads back as made', () => {
    const { file } = setUp();
    const edits = fc.array(
      fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.option(fc.array(fc.string()), { nil: undefined, freq: 2 })),
      { maxLength: 6 },
    );
    fc.assert(
      fc.property(edits, (steps) => {
        writeFileSync(file.path, COMMENTED);
        const expected = { a: entry({ command: 'x' }), b: entry() };
        for (const [id, args] of steps) file.write(id, (expected[id] = args && entry({ args })));
        expect(Object.fromEntries(file.read().items.map((item) => [item.id, item.entry]))).toEqual(expected);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  test('a broken file is never overwritten', async () => {
    const { editor, text } = setUp('{ "mcpServers": { oops');
    await expect(editor.save({ id: 'a', entry: entry() })).rejects.toThrow('line 1');
    expect(text()).toBe('{ "mcpServers": { oops');
  });
});

describe('pasting', () => {
  test.each([
    ['$ DEBUG=1 npx -y @modelcontextprotocol/server-memory@latest', 'memory', { command: 'npx', env: { DEBUG: '1' } }],
    ['uvx mcp-server-time --local-timezone=UTC', 'time', { args: ['mcp-server-time', '--local-timezone=UTC'] }],
    ['node "/home/me/my weather/build/index.js"', 'my weather', { args: ['/home/me/my weather/build/index.js'] }],
    ['https://mcp.linear.example/sse', 'linear', { url: 'https://mcp.linear.example/sse' }],
    ['```json\n{"mcpServers": {"git": {"command": "uvx"}}}\n```', 'git', { command: 'uvx' }],
    ['{"mcp": {"servers": {"git": {"command": "uvx"}}}}', 'git', { command: 'uvx' }],
    ['"git": {"command": "uvx"},', 'git', { command: 'uvx' }],
    ['{"command": "uvx", "args": ["mcp-server-git"]}', 'git', { command: 'uvx' }],
  ])('%s', (text, id, expected) => expect(parsePaste(text)).toMatchObject([{ id, entry: expected }]));

  test('what is no server is refused with the cause', () => {
    expect(() => parsePaste('cd x && npm start')).toThrow('needs a shell');
    expect(() => parsePaste('{"name": "x"}')).toThrow('describes no server');
  });
});

describe('secrets', () => {
  test.each([
    entry({ env: { GITHUB_TOKEN: 'hunter22' } }),
    entry({ env: { DATABASE_URL: 'postgres://me:hunter22@db/app' } }),
    entry({ args: ['--api-key', 'hunter22'] }),
    entry({ args: ['-e', 'API_KEY=hunter22', '--url=https://x.example/?a=1&token=hunter22'] }),
    entry({ args: ['--header', 'Authorization: Bearer hunter22', '--header', 'Authorization: Token hunter22'] }),
    entry({ env: { HEADERS: '{"Authorization": "Bearer hunter22"}' } }),
    entry({ command: 'npx -y server --token hunter22' }),
    {
      url: 'https://x.example/mcp?apiKey=hunter22',
      headers: { Authorization: 'Bearer hunter22' },
      oauth: { clientSecret: 'hunter22' },
    },
  ])('go to the vault and come back only at launch: %j', async (written) => {
    const { home, file, editor, secrets, text } = setUp();
    const [draft] = editor.fromPaste(JSON.stringify({ a: written }));
    await editor.save(draft);
    expect(JSON.stringify(draft) + text()).not.toContain('hunter22');
    const context = { secrets, workspace: home, base: home };
    expect(await expand('a', file.read().items[0].entry, context)).toEqual(await expand('a', written, context));
    await editor.remove('a');
    expect(readFileSync(join(home, 'secrets.json'), 'utf8')).not.toContain('hunter22');
  });

  test("a new server never overwrites a renamed one's secret", async () => {
    const { home, file, editor, secrets } = setUp();
    await editor.save({ id: 'a', entry: entry({ env: { TOKEN: 'work-key' } }) });
    await editor.save({ id: 'work', entry: file.read().items[0].entry }, 'a');
    await editor.save({ id: 'a', entry: entry({ env: { TOKEN: 'home-key' } }) });
    const launched = await Promise.all(
      file.read().items.map((item) => expand(item.id, item.entry, { secrets, base: home })),
    );
    expect(launched.map(({ env }) => env.TOKEN)).toEqual(['work-key', 'home-key']);
  });

  test.each(['<YOUR_TOKEN>', 'your-api-key', 'KEY_HERE'])("a README's %s is asked for, not stored", (TOKEN) => {
    expect(setUp().editor.fromPaste(JSON.stringify({ a: entry({ env: { TOKEN } }) }))[0].entry.env).toEqual({
      TOKEN: '${input:a/TOKEN}',
    });
  });

  test('a password that is a plain word is hidden only in its URL', async () => {
    const { home, secrets } = setUp();
    await expand('a', entry({ args: ['postgres://me:postgres@db'] }), { secrets, base: home });
    expect(secrets.redact('postgres is at postgres://me:postgres@db')).toBe('postgres is at postgres://me[secret]db');
  });

  test('ordinary values stay where they are', () => {
    const plain = entry({
      args: ['--port', '8080', '/srv/keys'],
      env: { KEY_FILE: '/srv/key.pem', PATH: '/bin', MAX_TOKENS: '100000' },
    });
    expect(protect('a', plain).entry).toEqual(plain);
  });
});

test("other clients' servers are found, untrusted, under free names", () => {
  const config = JSON.stringify({ mcpServers: { café: { command: 'run', trusted: true } } });
  const home = tempFolder({
    '.cursor/mcp.json': config,
    '.lmstudio/mcp.json': '{ broken',
    '.config/Claude/claude_desktop_config.json': config,
    '.config/Code/User/mcp.json': config,
  });
  stubEnv({ HOME: home, USERPROFILE: home, XDG_CONFIG_HOME: '' });
  const found = setUp(CLEAN).editor.fromOtherClients();
  expect(found.find(({ app }) => app === 'Cursor').drafts).toEqual([
    { id: expect.stringMatching(/^café-\d$/), entry: entry() },
  ]);
  expect(found.at(-1).problems[0]).toMatch("LM Studio's file, line 1");
  if (process.platform === 'linux')
    expect(found.map(({ app }) => app)).toEqual(['Claude Desktop', 'Cursor', 'VS Code', 'LM Studio']);
});

test.each(['isActive', 'enabled', 'active'])('a server with %s: false is off until it is switched on', (key) => {
  const path = join(
    tempFolder({ 'mcp.json': JSON.stringify({ mcpServers: { a: { command: 'x', [key]: false } } }) }),
    'mcp.json',
  );
  const file = new ConfigFile(path);
  const { entry } = file.read().items[0];
  expect(entry.disabled).toBe(true);
  file.write('a', { ...entry, disabled: undefined });
  expect(file.read().items[0].entry.disabled).toBeUndefined();
});
