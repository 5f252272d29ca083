/** The JSON export. Fields that aren't named here are kept as they are, so that adding one needs no new version. */
import { z } from 'zod';
import type { Chat, Draft, Message } from '../../../src/shared/chat';
import type { JsonObject } from '../../../src/shared/json';
import { THINKING_LEVELS } from '../../../src/shared/settings';
import type { CallRecord, ToolResult } from '../../../src/shared/tools';
import { chartSchema } from '../../../src/shared/chart-schema';

export const FORMAT = 'wrenchy-chats';
export const FORMAT_VERSION = 1;
/** Just under the longest string that the engine can hold. */
export const MAX_FILE_BYTES = 500_000_000;
export const MAX_DEPTH = 500;

export interface ExportedCall extends CallRecord {
  result?: ToolResult;
}

export interface ExportedChat extends Chat {
  leafId: string | null;
  draft?: Draft;
  /** Of every branch. Alternatives stand oldest first. */
  messages: Message[];
  calls: ExportedCall[];
}

export interface ExportFile extends JsonObject {
  /** Of the new chat. */
  draft?: Draft;
  chats: ExportedChat[];
}

const text = z.string();
const id = z.string().regex(/^[\w.:-]{1,200}$/, 'Expected an id of letters, digits and dashes');
const time = z.int().min(0).max(Date.UTC(9999, 0));
const amount = z.number().min(0);
const flag = z.boolean();
const object = z.record(text, z.unknown());
const model = z.object({ endpoint: text, name: text });

const attachment = z.object({
  type: z.literal('attachment'),
  name: text,
  text,
  images: z.array(text).optional(),
  data: text.optional(),
});
const draft = z.object({ text, attachments: z.array(attachment) });

const source = z.object({
  path: text,
  file: text,
  page: amount.optional(),
  sheet: text.optional(),
  line: amount.optional(),
  text: text.optional(),
  implied: flag.optional(),
});

const cell = z.object({ text, source: source.optional(), doubt: text.optional() });
const table = z.object({ columns: z.array(text), rows: z.array(z.array(cell)), totals: z.array(text).optional() });
const product = z.object({ chart: chartSchema, table, markdown: text }).partial();

const status = z.discriminatedUnion('state', [
  z.object({ state: z.enum(['awaiting-approval', 'stopped', 'interrupted']) }),
  z.object({ state: z.literal('running') }),
  z.object({
    state: z.enum(['done', 'failed']),
    result: text,
    whole: flag,
    callId: id.optional(),
    durationMs: amount,
    reused: flag.optional(),
    sources: z.array(source).optional(),
  }),
  z.object({ state: z.literal('invalid'), fault: text }),
  z.object({ state: z.literal('denied'), reason: text.optional() }),
]);

const part = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'thinking', 'notice']), text }),
  attachment,
  z.object({
    type: z.literal('tool'),
    id: text,
    step: z.number(),
    server: text,
    name: text,
    arguments: object,
    changes: flag,
    label: z.tuple([text, text]),
    decision: object.optional(),
    product: product.optional(),
    app: text.optional(),
    work: object.optional(),
    status,
  }),
]);

const message = z.object({
  id,
  parentId: id.nullable(),
  role: z.enum(['user', 'assistant']),
  createdAt: time,
  parts: z.array(part),
  state: z.enum(['sent', 'running', 'interrupted', 'answered', 'step-limit', 'repeating', 'stopped', 'error']),
  model: model.optional(),
  error: z.object({ code: text, message: text }).optional(),
  usage: z
    .object({
      limit: z.number(),
      instructions: z.number(),
      tools: z.number(),
      history: z.number(),
      attachments: z.number(),
      startsAt: text.optional(),
    })
    .optional(),
  asides: z
    .array(
      z.object({
        at: amount,
        role: z.enum(['system', 'user', 'assistant']),
        text,
        sources: z.array(source).optional(),
        listed: z.object({ key: text, paths: z.array(text).optional() }).optional(),
        replaces: z.array(text).optional(),
      }),
    )
    .optional(),
  summary: z.object({ text, before: text }).optional(),
  shortcut: text.optional(),
  speed: z.object({ tokens: amount, ms: amount }).optional(),
});

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text }),
  z.object({ type: z.enum(['image', 'audio']), data: text, mimeType: text }),
  z.object({ type: z.literal('resource_link'), uri: text, name: text.optional(), description: text.optional() }),
  z.object({
    type: z.literal('resource'),
    resource: z.object({ uri: text, mimeType: text.optional(), text: text.optional(), blob: text.optional() }),
  }),
]);

const call = z.object({
  id,
  server: text,
  tool: text,
  arguments: object,
  state: z.enum(['running', 'done', 'failed', 'stopped', 'interrupted']),
  startedAt: time,
  durationMs: z.number().min(0).max(Number.MAX_SAFE_INTEGER).nullable(),
  result: z
    .object({
      content: z.array(block),
      structuredContent: z.custom<ToolResult['structuredContent']>((value) => value !== null).optional(),
      isError: flag.optional(),
      _meta: object.optional(),
    })
    .optional(),
});

const options = z.object({
  systemPrompt: text,
  temperature: amount,
  topK: amount,
  topP: amount,
  maxTokens: amount,
  contextLength: amount,
  thinking: z.enum(THINKING_LEVELS),
});

/** Lists are checked an item at a time, so that a bad file fails at its first fault. */
const list = z.custom<unknown[]>(Array.isArray, 'Expected a list');

export const SHAPES = {
  file: z.object({ draft: draft.optional(), chats: list }),
  chat: z.object({
    id,
    title: text,
    updatedAt: time,
    pinned: flag.optional(),
    serversOff: z.array(text),
    options: options.partial().optional(),
    model: model.optional(),
    leafId: id.nullable(),
    draft: draft.optional(),
    messages: list,
    calls: list,
  }),
  message,
  call,
};
