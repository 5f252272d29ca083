import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Cited } from '../../../electron/documents/folder/folders';

export const resultOf = ({ text, ...structuredContent }: Cited): CallToolResult => ({
  content: [{ type: 'text', text }],
  structuredContent,
});
