/** An MCP server with 200 look-alike tools. Only the right tool, with the right id, gives the graded value. */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const RECORDS =
  'shipment ticket subscription invoice vehicle booking contract device warehouse campaign course permit claim loan parcel room survey tender voucher workshop';
const FIELDS = 'status owner price location priority history deadline notes category rating';
const KNOWN: Record<string, string> = {
  'shipment status 5521': 'delayed',
  'ticket owner 88': 'Rosalind',
  'subscription price 310': '412 euros',
};

const server = new McpServer({ name: 'back-office', version: '1.0.0' });
for (const record of RECORDS.split(' ')) {
  for (const field of FIELDS.split(' ')) {
    server.registerTool(
      `get_${record}_${field}`,
      {
        description: `Look up the ${field} of one ${record} in the back office.`,
        inputSchema: { id: z.number().int().describe(`The ${record}'s number`) },
        annotations: { readOnlyHint: true },
      },
      ({ id }) => ({
        content: [
          { type: 'text', text: `${record} ${id}, ${field}: ${KNOWN[`${record} ${field} ${id}`] ?? 'unknown'}` },
        ],
      }),
    );
  }
}
await server.connect(new StdioServerTransport());
