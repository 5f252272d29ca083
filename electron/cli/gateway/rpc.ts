/**
 * JSON-RPC 2.0. A fault in the request is an error; a tool that fails or is refused gives a result that says so. The
 * codes, the batch limit and the wording are released, so they are ours and no library's.
 */
import { dataOf } from '../../../src/ai/shortcuts';
import type { ToolNames } from '../../../src/ai/tools/names';
import { messageOf } from '../../../src/shared/errors';
import { english, joinMsgs } from '../../../src/shared/i18n';
import { isObject, type JsonObject } from '../../../src/shared/json';
import { validate } from '../../../src/shared/schema';
import { clip } from '../../../src/shared/text';
import { textOf, type Tool } from '../../../src/shared/tools';
import { callAsking } from '../../tools/approvals';
import type { Exchange } from './server';
import { describeTool, health, needsYes, toolsOf } from './views';

const CODES = { parse: -32700, request: -32600, method: -32601, params: -32602, internal: -32603 };
const MAX_BATCH = 100;

class RpcError extends Error {
  constructor(
    readonly kind: keyof typeof CODES,
    message: string,
  ) {
    super(message);
  }
}

function failure(id: unknown, error: unknown): object {
  const code = CODES[error instanceof RpcError ? error.kind : 'internal'];
  return { jsonrpc: '2.0', id, error: { code, message: messageOf(error) } };
}

function named(params: unknown): JsonObject {
  if (params === undefined || params === null || (Array.isArray(params) && params.length === 0)) return {};
  if (isObject(params)) return params;
  throw new RpcError('params', 'Invalid params: give them by name, in an object.');
}

function findTool(name: unknown, names: ToolNames): Tool {
  if (typeof name !== 'string' || name === '')
    throw new RpcError('params', 'Invalid params: "name" must be the name of a tool.');
  // A model's near misses are forgiven, but a program that names another server must not reach this one's tool.
  const [tool, ...others] = names
    .matches(clip(name, 300))
    .filter((match) => [names.of(match), match.name, `${match.server}__${match.name}`].includes(name));
  if (!tool)
    throw new RpcError(
      'method',
      `There is no method or tool "${clip(name, 80)}". tools.list names the tools, and health shows their servers.`,
    );
  if (others.length > 0)
    throw new RpcError(
      'method',
      `Several servers have "${name}". Call one of: ${[tool, ...others].map((match) => names.of(match)).join(', ')}.`,
    );
  return tool;
}

async function runTool({ services, options, signal }: Exchange, tool: Tool, values: JsonObject): Promise<object> {
  const answer = (fields: object): object => ({ ...fields, timestamp: new Date().toISOString() });
  const faults = validate(tool.inputSchema, values);
  if (faults.length > 0) throw new RpcError('params', `Invalid params for ${tool.name}: ${english(joinMsgs(faults))}`);
  const request = { server: tool.server, tool: tool.name, arguments: values };
  const outcome = await callAsking(services.runner, request, { signal }, async () => options.yes === true);
  if (outcome.status !== 'finished')
    return answer({ success: false, error: outcome.status === 'refused' ? outcome.message : needsYes(tool.name) });
  const result = await services.calls.result(outcome.callId);
  if (result.isError) return answer({ success: false, error: textOf(result, { verbatim: true }) });
  if (result.structuredContent !== undefined) return answer({ success: true, data: result.structuredContent });
  const hasMedia = result.content.some(({ type }) => type !== 'text');
  return answer({ success: true, data: hasMedia ? { content: result.content } : dataOf(result) });
}

async function dispatch(exchange: Exchange, method: string, params: unknown): Promise<unknown> {
  const { services } = exchange;
  const { usable, names } = toolsOf(services);
  switch (method) {
    case 'health':
      return health(services);
    case 'tools.list':
      return usable.map((tool) => names.of(tool));
    case 'tools.describe':
      return describeTool(services, findTool(named(params).name, names), names);
    case 'tools.call': {
      const call = named(params);
      // MCP's own word for them is taken too, so that they aren't dropped in silence.
      return runTool(exchange, findTool(call.name, names), named(call.params ?? call.arguments));
    }
    default:
      return runTool(exchange, findTool(method, names), named(params));
  }
}

/** Undefined for a notification, whatever becomes of it. */
async function answerOne(exchange: Exchange, request: unknown): Promise<object | undefined> {
  const { jsonrpc, method, params, id } = isObject(request) ? request : ({} as JsonObject);
  const hasValidId = id === null || typeof id === 'string' || typeof id === 'number';
  const invalid = (fault: string): object =>
    failure(hasValidId ? id : null, new RpcError('request', `Invalid request: ${fault}.`));
  if (!isObject(request)) return invalid('it must be an object');
  if (jsonrpc !== '2.0') return invalid('"jsonrpc" must be "2.0"');
  if (typeof method !== 'string' || method === '') return invalid('"method" must be a name');
  if (id !== undefined && !hasValidId) return invalid('"id" must be a string, a number or null');
  if (params !== undefined && typeof params !== 'object') return invalid('"params" must be an object');
  const response = await dispatch(exchange, method, params).then(
    (result) => ({ jsonrpc, id, result }),
    (error: unknown) => failure(id, error),
  );
  return id === undefined ? undefined : response;
}

/** A batch runs in order, so that a read after a change sees it. */
export async function answerRpc(exchange: Exchange, body: string): Promise<unknown> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body);
  } catch (error) {
    return failure(null, new RpcError('parse', `Parse error: ${messageOf(error)}`));
  }
  if (!Array.isArray(parsed)) return answerOne(exchange, parsed);
  if (parsed.length === 0 || parsed.length > MAX_BATCH)
    return failure(null, new RpcError('request', `Invalid request: a batch holds from 1 to ${MAX_BATCH} requests.`));
  exchange.limit.charge(parsed.length - 1);
  const responses: object[] = [];
  for (const request of parsed) {
    exchange.signal.throwIfAborted();
    const response = await answerOne(exchange, request);
    if (response) responses.push(response);
  }
  return responses.length > 0 ? responses : undefined;
}
