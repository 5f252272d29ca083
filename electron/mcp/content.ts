import { ContentBlockSchema } from '@modelcontextprotocol/core';
import { mimeTypeOf } from '../../src/shared/base64';
import { isObject, type JsonObject } from '../../src/shared/json';
import type { ContentBlock, ToolResult } from '../../src/shared/tools';

const RESERVED = 'io.modelcontextprotocol/';

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** Binary data in a block that lacks a field, or that is spelled as a model provider's API spells it. */
function mediaOf(raw: JsonObject): ContentBlock | undefined {
  const kind = String(raw.type);
  const nested = [raw.source, raw.resource, raw[kind]].find(isObject);
  const fields = { ...raw, ...nested };
  const isMedia = /image|audio|video|blob/.test(kind);
  const written = [fields.blob, ...(isMedia ? [fields.data, fields.url, raw[kind]] : [])].find(isText) ?? '';
  const [header = '', urlType] = /^data:([^;,]*)[^,]*;base64,/.exec(written) ?? [];
  const data = written.slice(header.length).replace(/[\r\n]/g, '');
  if (data === '' || /[^A-Za-z0-9+/=]/.test(data)) return undefined;
  const mimeType = [mimeTypeOf(data), urlType, fields.mimeType, fields.mime_type, fields.media_type].find(isText);
  const type = (['image', 'audio'] as const).find((name) => mimeType?.startsWith(`${name}/`));
  if (type && mimeType) return { type, data, mimeType };
  return { type: 'resource', resource: { uri: isText(fields.uri) ? fields.uri : '', mimeType, blob: data } };
}

function blockOf(raw: unknown): ContentBlock {
  const parsed = ContentBlockSchema.safeParse(raw);
  if (parsed.success) return parsed.data;
  return (isObject(raw) && mediaOf(raw)) || { type: 'text', text: typeof raw === 'string' ? raw : JSON.stringify(raw) };
}

/** The tool has run by now, so a result that is off the specification is kept as media or text, not thrown away. */
export function resultOf(raw: JsonObject): ToolResult {
  // Go and Python servers write `null` for a field that they don't set.
  const structuredContent = (raw.structuredContent ?? undefined) as ToolResult['structuredContent'];
  const own = Object.entries(isObject(raw._meta) ? raw._meta : {}).filter(([key]) => !key.startsWith(RESERVED));
  return {
    ...(own.length > 0 && { _meta: Object.fromEntries(own) }),
    content: [raw.content ?? []].flat().map(blockOf),
    ...(structuredContent !== undefined && { structuredContent }),
    isError: raw.isError === true,
  };
}
