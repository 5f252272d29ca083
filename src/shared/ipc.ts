/** Everything that crosses between the window and the main process. */
import type { AppPage } from './apps';
import type { BundleChoices, BundleOffer } from './bundles';
import type {
  CheckpointState,
  History,
  HistoryFilter,
  PreviewStep,
  ReplayRequest,
  UndoResult,
  UndoSpace,
  UndoTarget,
} from './changes';
import type {
  Attachment,
  Chat,
  ChatChange,
  Draft,
  Message,
  SearchHit,
  TurnEvent,
  TurnOrder,
  TurnRequest,
  TurnStart,
} from './chat';
import type { Problem } from './errors';
import type { WRITTEN_FORMATS } from './file-types';
import type { FileView } from './file-view';
import type { JsonObject } from './json';
import type { Memory, MemoryDraft, Skill } from './knowledge';
import type {
  ChatChunk,
  ChatRequest,
  Endpoint,
  EndpointDraft,
  InstalledModel,
  JobProgress,
  ModelChoice,
  ModelInfo,
  ModelRef,
  ModelSource,
  OllamaStatus,
  Recommendation,
} from './models';
import type { Project, ProjectDraft } from './projects';
import type { Routine, RoutineDraft } from './routines';
import type {
  CatalogueItem,
  Elicitation,
  ElicitationAnswer,
  ImportSource,
  LogLine,
  PromptItem,
  ResourceItem,
  ServerDraft,
  ServersOverview,
  ServerView,
} from './servers';
import type { Settings } from './settings';
import type { Shortcut, ShortcutList } from './shortcuts';
import type {
  CallOutcome,
  CallRecord,
  CallRequest,
  Excerpt,
  ExcerptRequest,
  FolderListing,
  LikenessRequest,
  PassageRequest,
  Policy,
  Progress,
  ResourceContents,
  Source,
  Tool,
  Toolbox,
  ToolResult,
  ToolStats,
} from './tools';
import type { WebSearch } from './web';

interface Route<Input, Output = void, Update = never> {
  input: Input;
  output: Output;
  /** What it sends while it runs. */
  update: Update;
}
type Id = { id: string };
type InProject = { projectId?: string };
/** Whose tools are meant: a project's, or with `scratch` those of a model test's throwaway folder. */
export type Scope = InProject & { scratch?: boolean };

export interface Routes {
  'settings.get': Route<void, Settings>;
  'settings.update': Route<Partial<Settings>, Settings>;

  'chats.list': Route<InProject & { limit: number }, Chat[]>;
  'chats.messages': Route<Id & { limit: number; lastId?: string }, Message[]>;
  'chats.get': Route<Id, Chat | undefined>;
  /** A page with the message in its middle, or the page after it. */
  'chats.page': Route<Id & { messageId: string; side: 'around' | 'after'; limit: number }, Message[]>;
  'chats.switchTo': Route<Id & { messageId: string }>;
  'chats.update': Route<Id & ChatChange, Chat>;
  'chats.setSummary': Route<Id & { messageId: string; text: string }>;
  'chats.remove': Route<Id>;
  'chats.restore': Route<Id, Chat>;
  'chats.search': Route<{ query: string }, SearchHit[]>;
  /** Without an id, the new chat's. */
  'drafts.get': Route<Partial<Id>, Draft>;
  /** Without attachments, the stored ones stay. */
  'drafts.set': Route<Partial<Id> & { text: string; attachments?: Attachment[] }>;
  'turns.begin': Route<TurnRequest, TurnStart>;
  'turns.record': Route<Id & { events: TurnEvent[] }>;

  'projects.save': Route<ProjectDraft, Project>;
  /** Its chats stay, outside any project. Its memories and routines go. */
  'projects.remove': Route<Id>;

  'memory.list': Route<void, Memory[]>;
  'memory.save': Route<MemoryDraft, Memory>;
  'memory.remove': Route<Id>;
  'memory.recall': Route<InProject & { query: string }, string[]>;
  'memory.searchChats': Route<InProject & { query: string; except?: string }, Source[]>;

  'skills.list': Route<void, Skill[]>;
  'skills.add': Route<{ path: string }, Skill[]>;
  'skills.remove': Route<{ name: string }>;
  'skills.read': Route<{ name: string; file?: string }, string>;

  'routines.list': Route<void, Routine[]>;
  'routines.save': Route<RoutineDraft, Routine>;
  'routines.remove': Route<Id>;
  /** Gives the id of its chat as soon as it has begun. */
  'routines.run': Route<Id & { values: Record<string, string> }, string>;

  /** Without a key, the stored one stays. */
  'web.setSearch': Route<WebSearch & { key?: string }>;

  /** Those of other windows. */
  'turns.running': Route<void, Broadcasts['turn'][]>;
  'turns.order': Route<TurnOrder>;

  'ollama.status': Route<void, OllamaStatus>;
  'ollama.start': Route<void>;
  'ollama.install': Route<void, void, JobProgress>;
  'models.recommend': Route<void, Recommendation[]>;
  'models.stock': Route<{ endpoint: string; source: ModelSource }, string, JobProgress>;
  'models.describe': Route<ModelChoice, ModelInfo>;
  'models.installed': Route<{ endpoint: string }, InstalledModel[]>;
  'models.unload': Route<ModelRef>;
  'models.remove': Route<ModelRef>;
  'endpoints.save': Route<EndpointDraft, Endpoint>;
  'endpoints.refresh': Route<Id, Endpoint>;
  'endpoints.remove': Route<Id>;
  'models.chat': Route<ChatRequest, void, ChatChunk>;

  'tools.list': Route<InProject | undefined, Tool[]>;
  'tools.toolbox': Route<Scope & { forAttachments?: boolean }, Toolbox>;
  'tools.openings': Route<Scope & { server: string; paths: string[] }, string[]>;
  'tools.listing': Route<Scope & { server: string }, FolderListing>;
  'tools.call': Route<Scope & CallRequest, CallOutcome, Progress>;
  'tools.excerpt': Route<Scope & ExcerptRequest, Excerpt>;
  'tools.result': Route<Scope & Id, ToolResult>;
  'tools.history': Route<{ search: string }, { calls: CallRecord[]; stats: ToolStats[] }>;
  'tools.setPolicy': Route<InProject & { server: string; tool: string; policy: Policy }>;
  /** Gives the scratch folder exactly these files, and returns those it had. Without files, it is removed. */
  'scratch.reset': Route<{ files?: Record<string, string> }, Record<string, string>>;

  'changes.states': Route<UndoTarget, CheckpointState[]>;
  'changes.undo': Route<{ target: UndoTarget; force: boolean }, UndoResult>;
  'changes.replay': Route<ReplayRequest, UndoResult>;
  /** What `changes.replay` would do. */
  'changes.foresee': Route<ReplayRequest, UndoResult>;
  'changes.history': Route<HistoryFilter, History>;
  'changes.diff': Route<Id, PreviewStep>;
  'changes.space': Route<void, UndoSpace>;
  'changes.showDeleted': Route<void>;
  'documents.extract': Route<{ name: string; bytes: Uint8Array }, string, Progress>;
  /** The codes of the languages that were added for scans. */
  'documents.languages': Route<void, string[]>;
  'documents.setLanguage': Route<{ code: string; wanted: boolean }>;
  'documents.passages': Route<PassageRequest, string>;
  'documents.likeness': Route<LikenessRequest, number[] | undefined>;
  'documents.keep': Route<Attachment, string>;
  /** Of the attachment if there is one, and else of the file at the place's path. */
  'documents.view': Route<InProject & { place: Source; attachment?: Attachment }, FileView>;
  'documents.open': Route<InProject & { path: string; inFolder?: boolean }>;

  'shortcuts.list': Route<void, ShortcutList>;
  'shortcuts.save': Route<{ shortcut: Shortcut; previousName?: string }>;
  'shortcuts.remove': Route<{ name: string }>;
  'shortcuts.openFile': Route<void>;

  'servers.overview': Route<InProject | undefined, ServersOverview>;
  'servers.log': Route<{ id?: string }, LogLine[]>;
  'servers.paste': Route<{ text: string }, ServerDraft[]>;
  'servers.sources': Route<void, { catalogue: CatalogueItem[]; imports: ImportSource[] }>;
  'servers.vault': Route<void, 'keychain' | 'file'>;
  'servers.save': Route<ServerDraft & { previousId?: string }>;
  'servers.remove': Route<Id>;
  'servers.setEnabled': Route<Id & { enabled: boolean }>;
  'servers.setPolicy': Route<Id & InProject & { policy: Policy | 'default' }>;
  'servers.restart': Route<Id & InProject>;
  'servers.provide': Route<Id & { values: Record<string, string> }>;
  'servers.signIn': Route<Id>;
  'servers.signOut': Route<Id>;
  'servers.openConfig': Route<void>;
  'servers.offerings': Route<void, { resources: ResourceItem[]; prompts: PromptItem[] }>;
  'servers.readResource': Route<ResourceItem, Attachment>;
  'servers.getPrompt': Route<{ server: string; name: string; values: Record<string, string> }, Attachment>;
  'apps.open': Route<{ server: string; uri: string }, AppPage>;
  'apps.read': Route<{ server: string; uri: string }, ResourceContents[]>;
  /** Nothing is installed until `bundles.install`. */
  'bundles.inspect': Route<{ name: string; bytes: Uint8Array }, BundleOffer>;
  'bundles.installed': Route<Id, BundleOffer>;
  'bundles.install': Route<BundleChoices>;
  'questions.list': Route<void, Elicitation[]>;
  'questions.answer': Route<Id & { answer: ElicitationAnswer }>;

  'app.choose': Route<{ kind: 'folder' | 'file' | 'gguf' }, string | undefined>;
  'app.openWindow': Route<{ chatId: string }>;
  /** These ask for a file, and give nothing when that is cancelled. Without an id, all chats are exported. */
  'app.export': Route<Partial<Id> & { format: 'markdown' | 'json' }, { exported: number } | undefined>;
  'app.import': Route<void, { imported: number; skipped: number } | undefined>;
  'app.saveAs': Route<
    { title: string; markdown: string; format: (typeof WRITTEN_FORMATS)[number] },
    string | undefined
  >;
  'app.copy': Route<{ text: string }>;
  /** Adds versions, servers and logs, removes secrets, and asks where to save. */
  'app.saveReport': Route<{ turns: unknown[] }, string | undefined>;
}

export type RouteName = keyof Routes;
export type MenuCommand =
  | 'new-chat'
  | 'settings'
  | 'console'
  | 'search'
  | 'history'
  | 'attach'
  | 'folder'
  | 'options'
  | 'composer'
  | 'restore'
  | 'next-chat'
  | 'previous-chat'
  | 'sidebar'
  | 'import'
  | 'export';

export interface Broadcasts {
  servers: ServersOverview;
  log: LogLine[];
  questions: Elicitation[];
  menu: MenuCommand;
  settings: Settings;
  /** Another window changed this chat, or many. */
  chats: Partial<Id>;
  /** A turn that runs in another window. */
  turn: { chatId: string; reply: Message };
  order: TurnOrder;
  /** A chat's own window is to show that chat again. */
  open: string;
  /** A routine has ended, or waits for approval. */
  routine: { chatId: string; text: string };
  /** Something went wrong in the background. */
  trouble: string;
  update: { job: string; update: unknown };
}

/** `updates` counts those sent, since the reply may overtake them. */
export type Reply<T> = { updates: number } & ({ ok: true; value: T } | { ok: false; error: Problem });

/** In place of a chat's id, for the small window that the hotkey opens. */
export const QUICK_ASK = 'ask';

export const CHANNELS = {
  request: 'wrenchy:request',
  cancel: 'wrenchy:cancel',
  broadcast: 'wrenchy:broadcast',
} as const;

/** `window.electron`. Only `mcp` is a public contract. */
export interface Bridge {
  request<Name extends RouteName>(
    route: Name,
    input: Routes[Name]['input'],
    job?: string,
  ): Promise<Reply<Routes[Name]['output']>>;
  cancel(job: string): void;
  on<Name extends keyof Broadcasts>(name: Name, listener: (value: Broadcasts[Name]) => void): () => void;
  mcp: {
    listServers(): Promise<(ServerView & { status: ServerView['state']['status'] })[]>;
    listTools(server?: string): Promise<Tool[]>;
    /** A call that needs approval returns a token. Call again with the same arguments and that token. */
    callTool(
      server: string,
      tool: string,
      values?: JsonObject,
      token?: string,
    ): Promise<CallOutcome | (CallOutcome & ToolResult)>;
  };
}
