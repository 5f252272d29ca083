/** Reads web pages and searches the web. It runs only while the web is switched on. */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { DocumentWorker } from '../../electron/documents/document-worker';
import { VERSION } from '../../electron/system/version';
import { Pages } from '../../electron/web/pages';
import { searchWeb } from '../../electron/web/search';
import { SEARCH_PROVIDERS, WEB_SERVER } from '../../src/shared/web';
import { resultOf } from './kit/cited';

const { WRENCHY_SEARCH, WRENCHY_SEARCH_URL: url = '', WRENCHY_SEARCH_KEY: key = '' } = process.env;
const provider = SEARCH_PROVIDERS.find((name) => name === WRENCHY_SEARCH) ?? 'none';
const pages = new Pages(new DocumentWorker(import.meta.dirname));
const annotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: true };
const server = new McpServer({ name: WEB_SERVER, version: VERSION });

server.registerTool(
  'fetch_page',
  {
    description: 'Read the web page or PDF at an address.',
    inputSchema: {
      url: z.string(),
      query: z.string().optional().describe('What to look for in a long page'),
      page: z.number().optional(),
    },
    annotations,
  },
  (request, { signal }) => resultOf(pages.read(request, signal)),
);

server.registerTool(
  'search_web',
  {
    description: 'Search the web, for news and public facts.',
    inputSchema: { query: z.string().trim().min(1) },
    annotations,
  },
  ({ query }, { signal }) => resultOf(searchWeb({ provider, url, key }, query, signal)),
);

process.stdin.on('end', () => process.exit());
await server.connect(new StdioServerTransport());
