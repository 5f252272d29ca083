/** Lists a server's offerings. The SDK's `listTools` reads one page and rejects all tools for one bad one. */
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { PaginatedResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { isObject, type JsonObject } from '../../src/shared/json';
import { droppedKeywords } from '../../src/shared/ollama-schema';
import type { JsonSchema } from '../../src/shared/schema';
import { repairSchema } from '../../src/shared/schema-repair';
import type { Log } from './server-log';

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  outputSchema?: JsonSchema;
  annotations: JsonObject;
  /** It can be called only as a task. */
  needsTask: boolean;
}

const MAX_PAGES = 1000;

export async function listAll(client: Client, kind: 'tools' | 'resources' | 'prompts'): Promise<JsonObject[]> {
  if (!client.getServerCapabilities()?.[kind]) return [];
  const items: unknown[] = [];
  const seen = new Set<string | undefined>();
  for (let cursor: string | undefined; !seen.has(cursor) && seen.size < MAX_PAGES;) {
    seen.add(cursor);
    const page = await client.request({ method: `${kind}/list`, params: { cursor } }, PaginatedResultSchema);
    if (Array.isArray(page[kind])) items.push(...(page[kind] as unknown[]));
    cursor = page.nextCursor || undefined;
  }
  return items.filter(isObject);
}

function faultOf({ name, inputSchema }: JsonObject, earlier: ListedTool[]): string | undefined {
  if (typeof name !== 'string' || name === '') return 'it has no name';
  if (earlier.some((tool) => tool.name === name)) return 'another tool has the same name';
  if (!isObject(inputSchema)) return 'it has no inputSchema';
  if (![repairSchema(inputSchema).type ?? 'object'].flat().includes('object'))
    return 'its inputSchema does not have type "object"';
  return undefined;
}

export async function listTools(client: Client, log: Log): Promise<ListedTool[]> {
  const tools: ListedTool[] = [];
  for (const raw of await listAll(client, 'tools')) {
    const fault = faultOf(raw, tools);
    if (fault) {
      log('warning', `The tool ${JSON.stringify(raw.name ?? '')} was rejected: ${fault}.`);
      continue;
    }
    const inputSchema = repairSchema(raw.inputSchema as JsonObject);
    if (inputSchema.type) inputSchema.type = 'object';
    const tool: ListedTool = {
      name: raw.name as string,
      description: typeof raw.description === 'string' ? raw.description : '',
      inputSchema,
      ...(isObject(raw.outputSchema) && { outputSchema: raw.outputSchema }),
      annotations: isObject(raw.annotations) ? raw.annotations : {},
      needsTask: isObject(raw.execution) && raw.execution.taskSupport === 'required',
    };
    const dropped = droppedKeywords(tool.inputSchema);
    if (dropped.length > 0)
      log(
        'info',
        `${tool.name}: Ollama drops ${dropped.join(', ')}. Wrenchy rewrites the schema for it and validates against the original.`,
      );
    tools.push(tool);
  }
  return tools;
}
