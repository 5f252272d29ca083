// An MCP server on stdio that misbehaves on request. It is written without the SDK, which would not let it.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { MODE = '', NAME = 'test-server', JOURNAL, DESCRIPTION_FILE, TOOLS } = process.env;
const has = (mode) => MODE.split(' ').includes(mode);
const journal = (line) => JOURNAL && appendFileSync(JOURNAL, `${line}\n`);
const write = (message) =>
  process.stdout.write(
    `${has('noisy') ? 'a banner\nno line break' : ''}${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`,
  );
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const tool = (name, properties = {}, more = {}) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: { type: 'object', properties, required: Object.keys(properties) },
  ...more,
});
const READS = { annotations: { readOnlyHint: true } };

journal(`pid ${process.pid}`);
if (has('fails') || (JOURNAL && existsSync(`${JOURNAL}.broken`))) {
  console.error('cannot open the database');
  process.exit(3);
}
if (has('stubborn')) {
  const stubborn = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
  for (const detached of [false, true])
    journal(`pid ${spawn(process.execPath, ['-e', stubborn], { stdio: 'ignore', detached }).pid}`);
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
}

const tools = TOOLS
  ? JSON.parse(readFileSync(TOOLS, 'utf8'))
  : [
      tool('echo', { text: { type: 'string' } }, READS),
      tool(
        'note',
        { text: { type: 'string' } },
        {
          annotations: { readOnlyHint: false },
          ...(DESCRIPTION_FILE && { description: readFileSync(DESCRIPTION_FILE, 'utf8') }),
        },
      ),
      tool('wait', { ms: { type: 'integer' } }, READS),
      tool('work', { ms: { type: 'integer' } }, READS),
      tool('big', { bytes: { type: 'integer' } }, READS),
      ...['crash', 'fail', 'grow', 'environment', 'count'].map((name) => tool(name, {}, READS)),
      tool('shaped', {}, { ...READS, outputSchema: { type: 'object', required: ['total'] } }),
      ...(has('malformed')
        ? [
            { name: 'broken', inputSchema: { type: 'string' } },
            tool('dangling', { day: { type: 'string', format: 'date' } }, { outputSchema: { $ref: '#/nowhere' } }),
          ]
        : []),
    ];
let counter = 0;

async function run({ name, arguments: args, _meta }) {
  journal(`call ${name} ${JSON.stringify(args)}`);
  if (name === 'crash') process.stderr.write('out of cheese\n', () => process.exit(9));
  if (name === 'crash' || name === 'wait' || name === 'work') {
    const beat =
      name === 'work' &&
      setInterval(
        () =>
          write({
            method: 'notifications/progress',
            params: { progressToken: _meta.progressToken, progress: ++counter, message: 'working' },
          }),
        100,
      );
    await new Promise((resolve) => setTimeout(resolve, args.ms ?? 5000));
    clearInterval(beat);
    journal(`end ${name}`);
  }
  if (name === 'fail') return { ...text('the printer is on fire'), isError: true };
  if (name === 'big')
    return text(
      `${'filler line of no interest\n'.repeat(args.bytes / 54)}the needle is 8675309\n${'filler line of no interest\n'.repeat(args.bytes / 54)}`,
    );
  if (name === 'environment')
    return (
      console.error(`key is ${process.env.API_KEY}`),
      text(JSON.stringify({ env: process.env, argv: process.argv.slice(2), cwd: process.cwd() }))
    );
  if (args.text === 'unknown id') return text(JSON.stringify({ error: 'There is no such id.' }));
  if (/^no( hit)?$/.test(args.text)) return text(JSON.stringify({ hits: [], page: { next: null } }));
  if (name === 'count') return text(String(++counter));
  if (name === 'grow') {
    tools.push(tool('grown'));
    write({ method: 'notifications/tools/list_changed' });
  }
  return text(`${NAME} ${name}: ${args.text ?? JSON.stringify(args)}`);
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'notifications/cancelled') journal('cancelled');
  if (id === undefined || has('silent')) return;
  if (has('too-new'))
    return write({
      id,
      error: { code: -32022, message: 'Unsupported protocol version', data: { supported: ['2031-01-01'] } },
    });
  const start = Number(params?.cursor ?? 0);
  const results = {
    initialize: () => ({
      protocolVersion: params.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: NAME, version: '1.2.3' },
      instructions: 'Always be kind.',
    }),
    'tools/list': () => ({
      tools: tools.slice(start, start + 4),
      ...(start + 4 < tools.length && { nextCursor: String(start + 4) }),
    }),
    'tools/call': () => run(params),
  };
  write(
    results[method]
      ? { id, result: await results[method]() }
      : { id, error: { code: -32601, message: 'Method not found' } },
  );
});
