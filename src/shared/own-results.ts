/** Tool results in Wrenchy's own words. A model reads their English, and the code travels beside it for the user. */
import { english, type Msg } from './i18n';
import { CODED_META, type ToolResult } from './tools';

/** In the shape that the filesystem server gives. */
export function textResult(text: string, isError = false): ToolResult {
  return { content: [{ type: 'text', text }], ...(!isError && { structuredContent: { content: text } }), isError };
}

export function ownResult(lead: Msg, rest = '', isError = false): ToolResult {
  return { ...textResult(english(lead) + rest, isError), _meta: { [CODED_META]: lead } };
}

export const errorResult = (message: Msg): ToolResult => ownResult(message, '', true);

/** Parts a result from its code, which is neither stored with it nor passed on to programs. */
export function takeLead({ _meta: meta, ...result }: ToolResult): { result: ToolResult; lead?: Msg } {
  const { [CODED_META]: lead, ...others } = meta ?? {};
  return {
    result: { ...result, ...(Object.keys(others).length > 0 && { _meta: others }) },
    lead: lead as Msg | undefined,
  };
}
