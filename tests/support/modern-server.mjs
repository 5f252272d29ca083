// A server that speaks only protocol 2026-07-28, on stdio or, with PORT set, over HTTP. It has an interface too.
import { createServer } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  acceptedContent,
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  McpServer,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const { PORT, PAGE = '<p>Hello</p>', CSP = '{}' } = process.env;
const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });
const taking = (properties) => fromJsonSchema({ type: 'object', properties });
const URI = 'ui://modern/page';
let [isGrown, handler, presses] = [false, undefined, 0];

function build() {
  const server = new McpServer(
    { name: 'modern', version: '2.0.0' },
    { capabilities: { tools: { listChanged: true } } },
  );
  const number = { type: 'number' };
  server.registerTool('add', { inputSchema: taking({ a: number, b: number }) }, ({ a, b }) => text(a + b));
  server.registerTool(
    'where',
    { inputSchema: taking({ region: { type: 'string', 'x-mcp-header': 'Region' } }) },
    ({ region }) => text(region),
  );
  server.registerTool('greet', {}, ({ mcpReq }) => {
    const given = acceptedContent(mcpReq.inputResponses, 'who');
    const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
    return given
      ? text(`Hello ${given.name}`)
      : inputRequired({ inputRequests: { who: inputRequired.elicit({ message: 'Who?', requestedSchema }) } });
  });
  const addGrown = () => server.registerTool('grown', {}, () => text('new'));
  if (isGrown) addGrown();
  server.registerTool('grow', {}, () => {
    isGrown = true;
    if (handler) handler.notify.toolsChanged();
    else addGrown();
    return text('grew');
  });
  const ui = (settings) => ({ _meta: { ui: settings } });
  server.registerTool('show', ui({ resourceUri: URI }), () => ({ ...text('shown'), _meta: { colour: 'teal' } }));
  server.registerTool('press', ui({ visibility: ['app'] }), () => text(`pressed ${++presses}`));
  server.registerTool('private', ui({ visibility: ['model'] }), () => text('for the model'));
  const mimeType = 'text/html;profile=mcp-app';
  server.registerResource('page', URI, { mimeType }, () => ({
    contents: [{ uri: URI, mimeType, text: PAGE, ...ui({ csp: JSON.parse(CSP) }) }],
  }));
  return server;
}

if (PORT) {
  handler = createMcpHandler(build, { legacy: 'reject' });
  createServer(toNodeHandler(handler)).listen(PORT, '127.0.0.1', () => console.error(`port ${PORT}`));
} else serveStdio(build, { legacy: 'reject' });
