/** An MCP server over HTTP, in protocol 2026-07-28 and the earlier ones, for tools that run elsewhere. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { JsonObject } from '../../src/shared/json';
import type { ToolResult } from '../../src/shared/tools';
import { VERSION } from '../system/version';
import type { CallOptions } from './connection';
import type { ListedTool } from './listing';

export interface Offered extends Pick<ListedTool, 'name' | 'description' | 'inputSchema' | 'annotations'> {
  call(values: JsonObject, options: CallOptions): Promise<ToolResult>;
}

function serverFor(offered: () => Offered[]): Server {
  const server = new Server({ name: 'wrenchy', version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: offered().map(
      ({ call, ...tool }) => ({ ...tool, inputSchema: { ...tool.inputSchema, type: 'object' } }) as Tool,
    ),
  }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = offered().find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${params.name}".`);
    const progressToken = mcpReq._meta?.progressToken;
    const onProgress: CallOptions['onProgress'] = (progress) => {
      if (progressToken === undefined) return;
      mcpReq
        .notify({ method: 'notifications/progress', params: { ...progress, progressToken } })
        .catch(() => undefined);
    };
    const result = await tool.call(params.arguments ?? {}, { signal: mcpReq.signal, onProgress });
    return server.projectCallToolResult(result as CallToolResult, undefined);
  });
  return server;
}

/** `body` is the request's JSON, which has been read already. */
export function mcpEndpoint(
  offered: () => Offered[],
): (request: IncomingMessage, response: ServerResponse, body: unknown) => Promise<void> {
  return toNodeHandler(createMcpHandler(() => serverFor(offered)));
}
