/** Lists a server's offerings. The SDK's `listTools` reads one page and rejects all tools for one bad one. */
import type { Client, Tool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { canonical, isObject, type JsonObject } from '../../src/shared/json';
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
  /** The definition as the server wrote it, if some arguments are to be sent as HTTP headers too. */
  withHeaders?: Tool;
  /** The resource that holds its interface. */
  app?: string;
  /** Who may call it, if not both. */
  onlyFor?: 'model' | 'app';
}

/** The SDK's own schemas would reject a whole result for one fault in it. */
export const ANY_RESULT = z.looseObject({});

const MAX_PAGES = 1000;

export async function listAll(client: Client, kind: 'tools' | 'resources' | 'prompts'): Promise<JsonObject[]> {
  if (!client.getServerCapabilities()?.[kind]) return [];
  const items: unknown[] = [];
  const seen = new Set<string | undefined>();
  for (let cursor: string | undefined; !seen.has(cursor) && seen.size < MAX_PAGES;) {
    seen.add(cursor);
    const page = await client.request({ method: `${kind}/list`, params: { cursor } }, ANY_RESULT).catch((error) => {
      if (cursor === '') return {} as JsonObject;
      throw error;
    });
    const found: unknown[] = Array.isArray(page[kind]) ? page[kind] : [];
    // An empty cursor is a cursor, but some servers write one at the end, and then refuse it or start over.
    if (cursor === '' && canonical(found[0] ?? null) === canonical(items[0] ?? null)) break;
    items.push(...found);
    cursor = typeof page.nextCursor === 'string' ? page.nextCursor : undefined;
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

function interfaceOf({ _meta: meta }: JsonObject): Pick<ListedTool, 'app' | 'onlyFor'> {
  if (!isObject(meta)) return {};
  const { resourceUri: uri = meta['ui/resourceUri'], visibility } = isObject(meta.ui) ? meta.ui : ({} as JsonObject);
  const sees = (who: string): boolean => !Array.isArray(visibility) || visibility.includes(who);
  return {
    ...(typeof uri === 'string' && uri.startsWith('ui://') && { app: uri }),
    ...(!sees('model') ? { onlyFor: 'app' } : !sees('app') && { onlyFor: 'model' }),
  };
}

const namesHeaders = ({ inputSchema }: JsonObject): boolean =>
  JSON.stringify(inputSchema ?? null).includes('"x-mcp-header"');

export async function listTools(client: Client, log: Log): Promise<ListedTool[]> {
  const tools: ListedTool[] = [];
  const listed = await listAll(client, 'tools');
  // The SDK's listing leaves out a tool whose headers are not valid.
  const sound = listed.some(namesHeaders) && client.getProtocolEra() === 'modern' && (await client.listTools()).tools;
  for (const raw of listed) {
    const withHeaders = sound && namesHeaders(raw) && sound.find(({ name }) => name === raw.name);
    const fault = withHeaders === undefined ? 'its x-mcp-header is not valid' : faultOf(raw, tools);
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
      ...(withHeaders && { withHeaders: { ...withHeaders, outputSchema: undefined } }),
      ...interfaceOf(raw),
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
