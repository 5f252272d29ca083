/** What the example servers share: a tool as one value, and a server made of such values. */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { VERSION } from '../../../electron/system/version';

type Values<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export interface ToolDefinition<Context, Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  description: string;
  /** On a trusted server, a tool that only reads runs without asking. */
  readOnly: boolean;
  input: Input;
  output: Output;
  /** An error that it throws becomes the tool's error. */
  run(input: Values<Input>, context: Context): Values<Output> | Promise<Values<Output>>;
  /** The result in sentences, which a small model reads better than JSON. */
  text(output: Values<Output>): string;
}

export type AnyTool<Context> = ToolDefinition<Context, z.ZodRawShape, z.ZodRawShape>;

/** Gives a function that infers a tool's types from its schemas. */
export function toolsWith<Context>() {
  return <Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
    tool: ToolDefinition<Context, Input, Output>,
  ): ToolDefinition<Context, Input, Output> => tool;
}

/** Serves the tools over stdio until the client closes it. */
export async function serveTools<Context>(name: string, tools: AnyTool<Context>[], context: Context): Promise<void> {
  const server = new McpServer({ name, version: VERSION });
  for (const tool of tools) {
    const { description, output: outputSchema, readOnly } = tool;
    // A misspelt filter must be an error, or the caller would take everything for the filtered result.
    const inputSchema = z.strictObject(tool.input);
    const annotations = { readOnlyHint: readOnly, destructiveHint: false };
    server.registerTool(tool.name, { description, inputSchema, outputSchema, annotations }, async (input) => {
      const output = await tool.run(input, context);
      return { structuredContent: output, content: [{ type: 'text', text: tool.text(output) }] };
    });
  }
  // Every answer that waits for a full pipe listens to stdout, and many at once are no leak.
  process.stdout.setMaxListeners(0);
  process.stdin.on('end', () => process.exit());
  await server.connect(new StdioServerTransport());
}
