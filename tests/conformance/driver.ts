// Plays the user for the conformance suite: adds its server, signs in when asked, fills in forms and runs each tool.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listPrompts, listResources } from '../../electron/mcp/offerings';
import { openServices } from '../../electron/services';
import { fileVault } from '../../electron/system/secrets';

const PATIENCE = 3;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const { client_id: clientId, client_secret: clientSecret } = context;
const oauth = { clientId, clientSecret, clientMetadataUrl: 'https://conformance-test.local/client-metadata.json' };
const home = mkdtempSync(join(tmpdir(), 'wrenchy-conformance-'));
writeFileSync(join(home, 'mcp.json'), JSON.stringify({ mcpServers: { suite: { url: process.argv.at(-1), oauth } } }));

const { hub, catalog, close } = await openServices({
  home,
  build: join(import.meta.dirname, '..', '..', 'out', 'main'),
  vault: fileVault(home),
});
hub.questions.changed.on(
  ([question]) => question && hub.questions.answer(question.id, { action: 'accept', content: {} }),
);
hub.start();
const server = hub.get('suite');

for (let attempt = 0; attempt < PATIENCE; attempt++) {
  await hub.settled();
  const schema = catalog.tools().find(({ name }) => name !== 'json_schema_echo')?.inputSchema;
  const known = { add_numbers: { a: 2, b: 3 }, json_schema_echo: { schema } };
  const usual = catalog.tools().map(({ name }) => ({ name, arguments: known[name] ?? {} }));
  for (const { name, arguments: values } of context.toolCalls ?? usual)
    await server.call(name, values, {}).catch((error) => console.log(error.message));
  for (const { uri } of await listResources(hub)) await server.ready().readResource(uri);
  for (const { name } of await listPrompts(hub)) await server.ready().getPrompt(name, {});
  if (server.state.status !== 'needs-sign-in') break;
  // The browser: the suite's authorization page redirects straight back.
  await server.signIn(async (url) => void (await fetch(url)));
}
console.log(server.state);
await close();
rmSync(home, { recursive: true });
process.exit(0);
