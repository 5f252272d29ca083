import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Launch } from './method';

export interface Toolbox {
  tools: Tool[];
  /** The result's text, or the error's. */
  call(name: string, values: Record<string, unknown>): Promise<string>;
  close(): Promise<void>;
}

/** Servers behind the SDK's plain client, with nothing of the product in between. */
export async function openToolbox(launches: Launch[]): Promise<Toolbox> {
  const clients: Client[] = [];
  const owners = new Map<string, Client>();
  const tools: Tool[] = [];
  for (const launch of launches) {
    const client = new Client({ name: 'baseline', version: '1' });
    clients.push(client);
    await client.connect(new StdioClientTransport({ ...launch, stderr: 'ignore' }));
    for (const tool of (await client.listTools()).tools) {
      owners.set(tool.name, client);
      tools.push(tool);
    }
  }
  return {
    tools,
    async call(name, values) {
      try {
        const result = await owners.get(name)?.callTool({ name, arguments: values });
        const blocks = (result?.content ?? [{ text: `Unknown tool ${name}` }]) as { text?: string }[];
        return blocks.map((block) => block.text ?? '').join('\n');
      } catch (error) {
        return String(error);
      }
    },
    close: async () => void (await Promise.all(clients.map((client) => client.close()))),
  };
}
