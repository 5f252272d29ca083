import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { LANGUAGE_CODES } from '../../resources/translations/languages';
import { MAX_MESSAGE_CHARS, type TurnEvent } from '../../src/shared/chat';
import { WRITTEN_FORMATS } from '../../src/shared/file-types';
import type { PlainCode } from '../../src/shared/i18n';
import type { RouteName, Routes } from '../../src/shared/ipc';
import { isObject } from '../../src/shared/json';
import type { Shortcut } from '../../src/shared/shortcuts';
import { TOOL_MODES } from '../../src/shared/models';
import { MEMORY_MODES } from '../../src/shared/knowledge';
import { MAX_INSTRUCTION_CHARS } from '../../src/shared/projects';
import { HOTKEYS, MAX_STEPS, THINKING_LEVELS } from '../../src/shared/settings';
import { SEARCH_PROVIDERS } from '../../src/shared/web';

const none = z.void();
const name = z.string().min(1).max(2000);
const id = z.object({ id: name });
const texts = z.record(z.string(), z.string());
const object = z.record(z.string(), z.unknown());
const inProject = z.object({ projectId: name.optional() });
const scope = inProject.extend({ scratch: z.boolean().optional() });
const folders = z.array(name.refine(isAbsolute, 'app.folderNeedsFullPath' satisfies PlainCode));
const model = z.object({ endpoint: name, name });
const choice = model.extend({ contextLength: z.number().int().positive().optional() });
const policy = z.enum(['allow', 'ask', 'off']);
const mode = z.enum(TOOL_MODES);
const limit = z.number().int().positive();
const text = z.string().max(MAX_MESSAGE_CHARS, 'app.messageTooLong' satisfies PlainCode);
const images = z.array(z.base64()).optional();

const options = {
  disabled: z.boolean().optional(),
  trusted: z.boolean().optional(),
  timeout: z.number().positive().optional(),
};
const entry = z.union([
  z.object({
    url: z.string(),
    type: z.enum(['http', 'sse']).optional(),
    headers: texts,
    oauth: texts.optional(),
    ...options,
  }),
  z.object({
    command: z.string(),
    args: z.array(z.string()),
    env: texts,
    envFile: z.string().optional(),
    cwd: z.string().optional(),
    dev: z.boolean().optional(),
    ...options,
  }),
]);

const chatOptions = z
  .strictObject({
    systemPrompt: text,
    temperature: z.number().min(0).max(2),
    topK: z.number().int().min(0),
    topP: z.number().min(0).max(1),
    maxTokens: limit,
    contextLength: limit,
    thinking: z.enum(THINKING_LEVELS),
  })
  .partial();

const settings = z.strictObject({
  language: z.enum(['system', ...LANGUAGE_CODES]),
  keepAlive: z.number().int(),
  presets: z.array(z.object({ name, model: model.nullable(), options: chatOptions, serversOff: z.array(name) })),
  theme: z.enum(['system', 'light', 'dark']),
  ollamaHost: z.string().max(2000),
  model: model.nullable(),
  toolsOn: z.boolean(),
  folders,
  memory: z.enum(MEMORY_MODES),
  web: z.boolean(),
  hotkey: z.enum(HOTKEYS),
  privateAllowed: z.array(name),
  maxSteps: z.number().int().min(1).max(MAX_STEPS),
  toolMode: z.enum([...TOOL_MODES, 'auto']),
  thinking: z.enum(THINKING_LEVELS),
  contextLength: z.number().int().min(0),
  headStart: z.boolean(),
  modelTests: z.record(
    z.string(),
    z.object({
      best: mode,
      scores: z.array(z.object({ mode, passed: z.number(), total: z.number(), seconds: z.number() })),
    }),
  ),
  consoleDock: z.enum(['bottom', 'right']),
});

const attachment = z.object({ type: z.literal('attachment'), name, text, images, data: z.string().optional() });
const undoTarget = z.union([z.strictObject({ turnId: name }), z.strictObject({ callId: name })]);
const replay = z.object({
  target: undoTarget,
  direction: z.enum(['undo', 'redo']),
  force: z.boolean().optional(),
  only: z.array(name).optional(),
});
const skip = z.array(z.number().int()).optional();

const chatRequest = z.object({
  model: choice,
  messages: z.array(
    z.object({
      role: z.enum(['system', 'user', 'assistant', 'tool']),
      content: z.string(),
      thinking: z.string().optional(),
      images,
      calls: z.array(z.object({ id: z.string().optional(), name: z.string(), arguments: object })).optional(),
      answers: z.object({ id: z.string(), name: z.string() }).optional(),
    }),
  ),
  tools: z.array(z.object({ name, description: z.string(), parameters: object })).optional(),
  format: object.optional(),
  think: z.union([z.boolean(), z.enum(['low', 'medium', 'high'])]).optional(),
  temperature: z.number().optional(),
  topK: z.number().optional(),
  topP: z.number().optional(),
  maxTokens: limit.optional(),
  repeatPenalty: z.number().optional(),
  likelihoods: z.boolean().optional(),
});

// Events are only stored and shown again, so their kind and text are all that main relies on.
const event = z.union([
  z.object({ type: z.enum(['text', 'thinking']), text: z.string() }),
  z.object({ type: z.literal('notice'), text: z.string(), coded: object.optional(), memoryId: name.optional() }),
  z.looseObject({ type: z.literal('aside'), role: z.enum(['system', 'user', 'assistant']), text: z.string() }),
  z.looseObject({ type: z.enum(['step', 'rethink', 'context', 'summary', 'shortcut', 'speed', 'done']) }),
  z.looseObject({ type: z.literal('tool'), id: name, status: z.looseObject({ state: name }) }),
]) as unknown as z.ZodType<TurnEvent>;

/** What each route accepts. */
export const INPUTS: { [Name in RouteName]: z.ZodType<Routes[Name]['input']> } = {
  'settings.get': none,
  'settings.update': settings.partial(),
  'chats.list': inProject.extend({ limit }),
  'chats.setSummary': id.extend({ messageId: name, text: z.string().max(20_000) }),
  'chats.messages': id.extend({ limit, lastId: name.optional() }),
  'chats.get': id,
  'chats.page': id.extend({ messageId: name, side: z.enum(['around', 'after']), limit }),
  'chats.switchTo': id.extend({ messageId: name }),
  'chats.update': id.extend(
    z
      .object({
        title: z.string(),
        pinned: z.boolean(),
        model,
        options: chatOptions,
        serversOff: z.array(name),
        projectId: name.nullable(),
      })
      .partial().shape,
  ),
  'chats.remove': id,
  'chats.restore': id,
  'chats.search': z.object({ query: z.string().max(2000) }),
  'drafts.get': id.partial(),
  'drafts.set': id.partial().extend({ text, attachments: z.array(attachment).optional() }),
  'turns.begin': z.object({
    chatId: name.optional(),
    parentId: name.nullish(),
    parts: z.array(z.discriminatedUnion('type', [z.object({ type: z.literal('text'), text }), attachment])),
    model: model.optional(),
    serversOff: z.array(name),
    options: chatOptions.optional(),
    projectId: name.nullish(),
  }),
  'turns.record': id.extend({ events: z.array(event) }),
  'turns.running': none,
  'turns.order': z.object({
    chatId: name,
    answer: z
      .object({
        callId: name,
        approval: z.union([
          z.object({ choice: z.enum(['once', 'always']), skip }),
          z.object({ choice: z.literal('deny'), reason: text.optional() }),
        ]),
      })
      .optional(),
  }),

  'projects.save': id.partial().extend({
    name: z.string().max(100),
    folders,
    instructions: z.string().max(MAX_INSTRUCTION_CHARS),
    model: model.nullable(),
    serversOff: z.array(name),
    skillsOff: z.array(name),
  }),
  'projects.remove': id,
  'memory.list': none,
  'memory.save': inProject.extend({ id: name.optional(), text }),
  'memory.remove': id,
  'memory.recall': inProject.extend({ query: text }),
  'memory.searchChats': inProject.extend({ query: text, except: name.optional() }),
  'skills.list': none,
  'skills.add': z.object({ path: name }),
  'skills.remove': z.object({ name }),
  'skills.read': z.object({ name, file: z.string().optional() }),
  'routines.list': none,
  'routines.save': inProject.extend({
    id: name.optional(),
    name: z.string().max(100),
    request: text,
    values: texts,
    folders,
    model: model.nullable(),
    usesWeb: z.boolean(),
    schedule: z.string().max(200),
    watches: z.string().max(2000),
    mayChange: z.boolean(),
  }),
  'routines.remove': id,
  'routines.run': id.extend({ values: texts }),
  'web.setSearch': z.object({
    provider: z.enum(SEARCH_PROVIDERS),
    url: z.string().trim().max(2000),
    key: z.string().trim().max(2000).optional(),
  }),

  'ollama.status': none,
  'ollama.start': none,
  'ollama.install': none,
  'models.recommend': none,
  'models.stock': z.object({
    endpoint: name,
    source: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('library'), name }),
      z.object({ kind: z.literal('hugging-face'), repository: name }),
      z.object({ kind: z.literal('local'), path: name }),
    ]),
  }),
  'models.describe': choice,
  'models.installed': z.object({ endpoint: name }),
  'models.unload': model,
  'models.remove': model,
  'endpoints.save': z.object({
    id: name.optional(),
    kind: z.enum(['ollama', 'openai']),
    title: z.string(),
    url: name,
    key: z.string().optional(),
  }),
  'endpoints.refresh': id,
  'endpoints.remove': id,
  'models.chat': chatRequest,
  'tools.list': inProject.optional(),
  'tools.toolbox': scope.extend({ forAttachments: z.boolean().optional() }),
  'tools.openings': scope.extend({ server: name, paths: z.array(name).max(500) }),
  'tools.listing': scope.extend({ server: name }),
  'tools.call': scope.extend({
    server: name,
    tool: name,
    arguments: object,
    chatId: name.optional(),
    turnId: name.optional(),
    byApp: z.boolean().optional(),
    mustAsk: z.boolean().optional(),
    approval: z.object({ token: name, always: z.boolean().optional(), skip }).optional(),
  }),
  'tools.excerpt': scope.extend({
    callId: name,
    maxChars: limit,
    query: z.string().optional(),
    fromLine: limit.optional(),
    cited: z.boolean().optional(),
    structured: z.boolean().optional(),
  }),
  'tools.result': scope.extend({ id: name }),
  'tools.history': z.object({ search: z.string() }),
  'tools.setPolicy': inProject.extend({ server: name, tool: name, policy }),
  'scratch.reset': z.object({ files: z.record(z.string().regex(/^\w+\.\w+$/), z.string()).optional() }),
  'changes.states': undoTarget,
  'changes.undo': z.object({ target: undoTarget, force: z.boolean() }),
  'changes.replay': replay,
  'changes.foresee': replay,
  'changes.history': z.object({ folder: name, text, id: name, limit, maxFiles: limit }).partial(),
  'changes.diff': id,
  'changes.space': none,
  'changes.showDeleted': none,
  'documents.extract': z.object({ name, bytes: z.instanceof(Uint8Array) }),
  'documents.languages': none,
  'documents.setLanguage': z.object({ code: z.string().regex(/^\w{3,12}$/), wanted: z.boolean() }),
  'documents.passages': z.object({ text, query: text, maxChars: limit }),
  'documents.likeness': z.object({ query: text, texts: z.array(text).max(100) }),
  'documents.keep': attachment,
  'documents.view': inProject.extend({
    place: z.object({
      path: name,
      file: name,
      page: limit.optional(),
      sheet: text.optional(),
      line: limit.optional(),
      focus: text.optional(),
    }),
    attachment: attachment.optional(),
  }),
  'documents.open': inProject.extend({ path: name, inFolder: z.boolean().optional() }),

  'shortcuts.list': none,
  // The store checks a rule, as it does those in the file.
  'shortcuts.save': z.object({ shortcut: z.custom<Shortcut>(isObject), previousName: name.optional() }),
  'shortcuts.remove': z.object({ name }),
  'shortcuts.openFile': none,

  'servers.overview': inProject.optional(),
  'servers.log': id.partial(),
  'servers.paste': z.object({ text }),
  'servers.sources': none,
  'servers.vault': none,
  'servers.save': z.object({
    id: z.string().trim().min(1, 'Give the server a name').max(200),
    entry,
    previousId: name.optional(),
  }),
  'servers.remove': id,
  'servers.setEnabled': id.extend({ enabled: z.boolean() }),
  'servers.setPolicy': inProject.extend({ id: name, policy: z.enum([...policy.options, 'default']) }),
  'servers.restart': inProject.extend({ id: name }),
  'servers.provide': id.extend({ values: z.record(z.string().regex(/^(input|secret):/), z.string()) }),
  'servers.signIn': id,
  'servers.signOut': id,
  'servers.openConfig': none,
  'servers.offerings': none,
  'servers.readResource': z.object({ server: name, uri: z.string(), name: z.string() }),
  'servers.getPrompt': z.object({ server: name, name, values: texts }),
  'apps.open': z.object({ server: name, uri: name }),
  'apps.read': z.object({ server: name, uri: name }),
  'bundles.inspect': z.object({ name, bytes: z.instanceof(Uint8Array) }),
  'bundles.installed': id,
  'bundles.install': z.object({ key: name, values: texts, trusted: z.boolean() }),
  'questions.list': none,
  'questions.answer': id.extend({
    answer: z.union([
      z.object({
        action: z.literal('accept'),
        content: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
      }),
      z.object({ action: z.enum(['decline', 'cancel']) }),
    ]),
  }),
  'app.choose': z.object({ kind: z.enum(['folder', 'file', 'gguf']) }),
  'app.openWindow': z.object({ chatId: name }),
  'app.export': id.partial().extend({ format: z.enum(['markdown', 'json']) }),
  'app.import': none,
  'app.saveAs': z.object({ title: text, markdown: text, format: z.enum(WRITTEN_FORMATS) }),
  'app.copy': z.object({ text: z.string() }),
  'app.saveReport': z.object({ turns: z.array(z.unknown()) }),
};
