/** Reads, searches and calculates with the documents in the folders that are its arguments. It changes nothing. */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { DocumentWorker } from '../../../electron/documents/document-worker';
import { Folders } from '../../../electron/documents/folder/chosen-folders';
import { Reading } from '../../../electron/documents/folder/reading';
import { ScanQueue } from '../../../electron/documents/folder/scan-queue';
import { FolderSearch } from '../../../electron/documents/folder/search';
import { builtInEmbedder } from '../../../electron/documents/search/built-in-embedder';
import { Meaning } from '../../../electron/documents/search/meaning';
import { Querying } from '../../../electron/documents/tables/querying';
import { TableProcess } from '../../../electron/documents/tables/table-process';
import { VERSION } from '../../../electron/system/version';
import { CHART_TYPES } from '../../../src/shared/products';
import { CODED_META, type Progress } from '../../../src/shared/tools';
import { resultOf } from '../kit/cited';

const { WRENCHY_ATTACHED, WRENCHY_INDEX, WRENCHY_OCR, WRENCHY_SEARCH_MODEL, OLLAMA_HOST } = process.env;
const folders = new Folders(process.argv.slice(2), WRENCHY_ATTACHED);
const reading = new Reading(folders, new DocumentWorker(import.meta.dirname), OLLAMA_HOST, WRENCHY_OCR);
const builtIn = WRENCHY_SEARCH_MODEL === 'off' ? undefined : builtInEmbedder(import.meta.dirname);
const meaning = new Meaning(OLLAMA_HOST, builtIn);
const scans = new ScanQueue(new DocumentWorker(import.meta.dirname), WRENCHY_OCR);
const search = new FolderSearch(folders, new DocumentWorker(import.meta.dirname), WRENCHY_INDEX, meaning, scans);
const querying = new Querying(folders, new TableProcess(import.meta.dirname));

const annotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };

const encoding = z.string().optional().describe('Only if a text came out garbled, such as windows-1251');

function reporter({
  _meta: { progressToken } = {},
  sendNotification,
}: RequestHandlerExtra<ServerRequest, ServerNotification>): (progress: Progress) => void {
  return ({ coded, ...progress }) => {
    if (progressToken === undefined) return;
    sendNotification({
      method: 'notifications/progress',
      params: { progressToken, ...progress, _meta: { [CODED_META]: coded?.message } },
    }).catch(() => undefined);
  };
}

const server = new McpServer({ name: 'wrenchy-documents', version: VERSION });

server.registerTool(
  'read_document',
  {
    description: 'Read the text of a PDF, Office, e-mail, web, CSV or text file, or of a scan or photo.',
    inputSchema: {
      path: z.string(),
      query: z.string().optional().describe('What to look for in a long file'),
      page: z.number().optional(),
      sheet: z.string().optional(),
      encoding,
    },
    annotations,
  },
  (request, extra) => resultOf(reading.read(request, extra.signal, reporter(extra))),
);

server.registerTool(
  'search_documents',
  {
    description: 'Search inside all documents. Gives the best passages, with file and page.',
    inputSchema: {
      query: z.string(),
      path: z.string().optional().describe('Only in this folder or file'),
      limit: z.number().optional(),
    },
    annotations,
  },
  (request, extra) => resultOf(search.find(request, extra.signal, reporter(extra))),
);

server.registerTool(
  'query_tables',
  {
    description:
      'Run one SQLite SELECT on CSV, Excel or JSON files, each a table named after its file. Without sql, lists their columns.',
    inputSchema: { paths: z.array(z.string()), sql: z.string().optional(), encoding },
    annotations,
  },
  (request, { signal }) => resultOf(querying.queryTables(request, signal)),
);

server.registerTool(
  'query_table',
  {
    description: 'Sum, average, count or filter the rows of a CSV or Excel table. "describe" lists its columns.',
    // Loose, so that an unknown argument reaches the tool, which names it.
    inputSchema: z.looseObject({
      path: z.string(),
      operation: z.enum(['describe', 'rows', 'count', 'sum', 'average', 'min', 'max']),
      sheet: z.string().optional(),
      column: z.string().optional().describe('The column to calculate'),
      where: z
        .array(
          z.looseObject({
            column: z.string(),
            op: z.enum(['=', '!=', '>', '>=', '<', '<=', 'contains']),
            value: z.union([z.string(), z.number()]),
          }),
        )
        .optional(),
      group_by: z.string().optional(),
      encoding,
    }),
    annotations,
  },
  (request, { signal }) => resultOf(querying.queryTable(request, signal)),
);

server.registerTool(
  'chart_table',
  {
    description:
      'Chart the rows of one SQLite SELECT on CSV or Excel files: a column of labels, and one or more of numbers.',
    inputSchema: {
      paths: z.array(z.string()),
      sql: z.string().trim().min(1),
      type: z.enum(CHART_TYPES).optional(),
      title: z.string().optional(),
      encoding,
    },
    annotations,
  },
  (request, { signal }) => resultOf(querying.chartTable(request, signal)),
);

process.stdin.on('end', () => process.exit());
await server.connect(new StdioServerTransport());
