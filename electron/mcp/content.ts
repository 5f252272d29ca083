import { ContentBlockSchema } from '@modelcontextprotocol/sdk/types.js';
import { isObject, type JsonObject } from '../../src/shared/json';
import type { ContentBlock, ToolResult } from '../../src/shared/tools';

function blockOf(raw: unknown): ContentBlock {
  const parsed = ContentBlockSchema.safeParse(raw);
  return parsed.success ? parsed.data : { type: 'text', text: typeof raw === 'string' ? raw : JSON.stringify(raw) };
}

/** The tool has run by now, so a result that is off the specification is kept as text, not thrown away. */
export function resultOf(raw: JsonObject): ToolResult {
  return {
    content: [raw.content ?? []].flat().map(blockOf),
    ...(isObject(raw.structuredContent) && { structuredContent: raw.structuredContent }),
    isError: raw.isError === true,
  };
}
