import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Cited } from '../../../electron/documents/folder/chosen-folders';
import { msgOf } from '../../../src/shared/errors';
import { errorResult } from '../../../src/shared/own-results';

/** The result of a tool that reads, or its error with the code that Wrenchy words it by. */
export function resultOf(work: Promise<Cited>): Promise<CallToolResult> {
  return work.then(
    ({ text, ...structuredContent }) => ({ content: [{ type: 'text', text }], structuredContent }),
    (error: unknown) => errorResult(msgOf(error)) as CallToolResult,
  );
}
