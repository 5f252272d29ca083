import { describeData, withoutBase64 } from './base64';
import type { Preview } from './changes';
import type { Msg } from './i18n';
import { mapStrings, type JsonObject } from './json';
import type { Profile } from './profile';
import type { JsonSchema } from './schema';
import { addedBy } from './structured';

export type Policy = 'allow' | 'ask' | 'off';

export interface Tool {
  server: string;
  name: string;
  description: string;
  inputSchema: JsonSchema;
  /** What the server says of it, if anything. This steers the engine; only `readOnly` skips approval. */
  effect?: 'reads' | 'changes' | 'destroys';
  /** A trusted server says that it only reads. */
  readOnly: boolean;
  policy: Policy;
  /** The resource that holds its interface. */
  app?: string;
  /** Only its server's interfaces call it, and no model. */
  isForApps?: boolean;
}

export interface ToolServer {
  id: string;
  name: string;
  version: string;
  instructions?: string;
  profile?: Profile;
  /** The folders that a server with a profile may use. */
  folders: string[];
}

/** Everything that the model can use right now. */
export interface Toolbox {
  servers: ToolServer[];
  tools: Tool[];
  /** Servers that are switched on but can't be used, with the cause. */
  unavailable: { server: string; cause: string; coded?: { cause: Msg } }[];
  /** Chosen folders that are gone. */
  missingFolders: string[];
}

export interface FolderEntry {
  /** With `/` separators: relative to the server's only folder, or starting with the folder's name if it has several. */
  path: string;
  kind: 'file' | 'folder';
  size: number;
}
export interface FolderListing {
  entries: FolderEntry[];
  complete: boolean;
}

export interface ResourceContents {
  uri: string;
  mimeType?: string;
  text?: string;
  blob?: string;
  _meta?: JsonObject;
}

export type ContentBlock =
  | { type: 'text'; text: string }
  | { type: 'image' | 'audio'; data: string; mimeType: string }
  | { type: 'resource_link'; uri: string; name?: string; description?: string }
  | { type: 'resource'; resource: ResourceContents };

export interface ToolResult {
  content: ContentBlock[];
  /** Any JSON value but null. A field can be looked up on each of them, and may be missing. */
  structuredContent?: JsonObject | (JsonObject & (unknown[] | string | number | boolean));
  isError: boolean;
  /** For the tool's interface. No model sees it. */
  _meta?: JsonObject;
}

export interface CallRequest {
  server: string;
  tool: string;
  arguments: JsonObject;
  /**
   * From an earlier `needs-approval` for exactly this call. `always` also stops the asking, and `skip` leaves out
   * those steps of the preview.
   */
  approval?: { token: string; always?: boolean; skip?: number[] };
  chatId?: string;
  /** The reply that it belongs to. A turn's changes are undone together. */
  turnId?: string;
  /** One of the server's own interfaces makes the call. */
  byApp?: boolean;
  /** It needs approval even where its tool is allowed. */
  mustAsk?: boolean;
}

export type CallOutcome =
  | { status: 'needs-approval'; token: string; arguments: JsonObject; preview?: Preview }
  | { status: 'refused'; message: string; coded?: { message: Msg } }
  | {
      status: 'finished';
      callId: string;
      isError: boolean;
      durationMs: number;
      reused: boolean;
      /** What a plan came to, in a few words. */
      summary?: string;
      /** The start of the result, or all of an error, where the words are Wrenchy's. */
      lead?: string;
      coded?: { summary?: Msg; lead?: Msg };
    };

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
  coded?: { message: Msg };
}

/** Where a bundled server puts a text's code, in the `_meta` of a result or of its progress. */
export const CODED_META = 'wrenchy/coded';

export interface ExcerptRequest {
  callId: string;
  maxChars: number;
  /** Lines that match this are favoured. */
  query?: string;
  /** Read on from this line instead. */
  fromLine?: number;
  /** Also give the places that the result names as its sources. */
  cited?: boolean;
  /** False for a server whose text is known to say all that its structured data does. */
  structured?: boolean;
}
export interface LikenessRequest {
  query: string;
  texts: string[];
}

export interface PassageRequest {
  text: string;
  query: string;
  maxChars: number;
}

/** A place in a document. */
export interface Source {
  path: string;
  /** The path as it is shown. */
  file: string;
  page?: number;
  sheet?: string;
  line?: number;
  text?: string;
  /** A text file that was simply read, and not a place that a tool reported. */
  implied?: boolean;
  /** A search found it by its meaning, whatever words it shares with the query. */
  byMeaning?: boolean;
  /** Its line that is closest in meaning to the query. */
  focus?: string;
}

export interface Excerpt {
  text: string;
  whole: boolean;
  /** Base64, for models that can see. */
  images: string[];
  sources?: Source[];
}

export type CallState = 'running' | 'done' | 'failed' | 'stopped' | 'interrupted';
export interface CallRecord {
  id: string;
  server: string;
  tool: string;
  arguments: JsonObject;
  state: CallState;
  startedAt: number;
  durationMs: number | null;
}
export interface ToolStats {
  server: string;
  tool: string;
  calls: number;
  failures: number;
  medianMs: number;
}

export interface TextOptions {
  /** False for a server that writes its text for the model and its data for programs. The data then only stands in for a missing text. */
  structured?: boolean;
  /** For a person or a program: the server's text, with nothing added and no base64 taken out. */
  verbatim?: boolean;
}

const SEEN_BY_MODELS = /^image\/(png|jpeg|webp)$/;

function mediaIn(block: ContentBlock): { data: string; mimeType?: string }[] {
  if (block.type !== 'resource') return 'data' in block ? [block] : [];
  const { blob, mimeType } = block.resource;
  return blob ? [{ data: blob, mimeType }] : [];
}

function textsIn(block: ContentBlock): string[] {
  const text = block.type === 'text' ? block.text : block.type === 'resource' ? block.resource.text : undefined;
  return text === undefined ? [] : [text];
}

function noteFor(block: ContentBlock, verbatim: boolean): string {
  if (block.type === 'resource_link') return `[link ${block.uri}] ${block.description ?? block.name ?? ''}`;
  const file = block.type === 'resource' && block.resource.uri ? [`file ${block.resource.uri}`] : [];
  const about = [...file, ...mediaIn(block).map(({ mimeType, data }) => describeData(mimeType, data))].join(', ');
  const isAttached = !verbatim && imagesOf([block]).length > 0;
  return isAttached ? `[${about}: attached if you can see images, otherwise left out]` : `[${about}, left out]`;
}

/** A result as a model reads it: its text, whatever its structured data adds, and no base64. */
export function textOf(
  { content, structuredContent }: Pick<ToolResult, 'content' | 'structuredContent'>,
  { verbatim = false, structured = !verbatim }: TextOptions = {},
): string {
  const clean = verbatim ? (text: string): string => text : withoutBase64;
  const lines = content.map((block) => clean(textsIn(block)[0] ?? noteFor(block, verbatim)));
  const wantsData = structuredContent !== undefined && (structured || !content.some(({ type }) => type === 'text'));
  const payloads = content.flatMap(mediaIn).map(({ data }) => data);
  const added = wantsData ? addedBy(structuredContent, content.flatMap(textsIn), payloads) : undefined;
  if (added === undefined) return lines.join('\n');
  const data = mapStrings(added, (text) => (!verbatim && payloads.includes(text) ? '[as above]' : clean(text)));
  return [...lines, JSON.stringify(data)].join('\n');
}

/** The images in a result that a model can be shown, in base64. */
export function imagesOf(content: ContentBlock[]): string[] {
  return content
    .flatMap(mediaIn)
    .flatMap(({ data, mimeType = '' }) => (data && SEEN_BY_MODELS.test(mimeType) ? [data] : []));
}
