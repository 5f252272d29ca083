import { randomUUID } from 'node:crypto';
import { badInput, hasCode, msgOf, WrenchyError } from '../../src/shared/errors';
import { isMsg, msg } from '../../src/shared/i18n';
import {
  OLLAMA,
  type ChatChunk,
  type ChatRequest,
  type Endpoint,
  type EndpointDraft,
  type InstalledModel,
  type ModelChoice,
  type ModelInfo,
  type ModelRef,
  type ModelSummary,
} from '../../src/shared/models';
import { clip } from '../../src/shared/text';
import type { SettingsStore } from '../store/settings-store';
import type { Secrets } from '../system/secrets';
import { cleanKey } from './access';
import { infoOf } from './context-length';
import { endpointUrl, isRemote, ollamaUrl, unquoted } from './host';
import { OllamaEndpoint } from './ollama';
import { OpenAiEndpoint } from './openai/endpoint';
import { assumedFacts } from './openai/listing';

/** The id of the OpenAI-compatible server that `--host` names. It is never stored. */
const COMMAND = 'command-line';
const MAX_TITLE_CHARS = 80;
/** Shorter keys are stand-ins such as "lm-studio", which must not be blanked out of tool results. */
const MIN_REAL_KEY_CHARS = 16;

type Client = OllamaEndpoint | OpenAiEndpoint;

/** A key is filed under its server, so no change to the settings can send it to another. */
const secretOf = ({ id, url }: Endpoint): string => `endpoint:${id}:${new URL(url).origin}`;

function chatModels(installed: InstalledModel[]): ModelSummary[] {
  return installed
    .filter(({ facts }) => facts?.capabilities.includes('completion') ?? true)
    .map(({ capabilities, maxContext, loaded, ...summary }) => summary);
}

/** Every model that Wrenchy can talk to: those of its own Ollama, and those of the endpoints that the user added. */
export class Models {
  readonly local: OllamaEndpoint;
  private readonly clients = new Map<string, { identity: string; client: Client }>();
  private command?: Endpoint;

  /** `host` is the command's `--host`. */
  constructor(private readonly parts: { settings: SettingsStore; secrets: Secrets; host?: string }) {
    const { settings } = parts;
    this.local = new OllamaEndpoint(
      () => ollamaUrl((!this.hostIsOpenAi && parts.host) || settings.get().ollamaHost || process.env.OLLAMA_HOST),
      () => settings.get().contextLength,
      { keepAlive: () => settings.get().keepAlive },
    );
  }

  private get hostIsOpenAi(): boolean {
    return /\/v1\/*$/.test(unquoted(this.parts.host ?? ''));
  }

  private find(id: string): Endpoint | undefined {
    return id === this.command?.id
      ? this.command
      : this.parts.settings.get().endpoints.find((other) => other.id === id);
  }

  private endpoint(id: string): Endpoint {
    const endpoint = this.find(id);
    if (endpoint) return endpoint;
    throw new WrenchyError('model-missing', msg('endpoints.endpointGone'));
  }

  private async keyOf(endpoint: Endpoint): Promise<string | undefined> {
    const { secrets } = this.parts;
    let key: string | undefined;
    if (endpoint.id === COMMAND) key = cleanKey(process.env.WRENCHY_API_KEY ?? '');
    else if (endpoint.hasKey) key = await secrets.get(secretOf(endpoint));
    if (key && key.length >= MIN_REAL_KEY_CHARS) secrets.hide(key);
    return key;
  }

  private connect(endpoint: Endpoint, key: () => Promise<string | undefined>): Client {
    const { id, kind, title, url } = endpoint;
    const { settings } = this.parts;
    if (kind === 'openai') return new OpenAiEndpoint({ id, title, url }, key);
    return new OllamaEndpoint(
      () => url,
      () => settings.get().contextLength,
      { stored: { id, key, models: () => this.find(id)?.models ?? [] }, keepAlive: () => settings.get().keepAlive },
    );
  }

  /** Kept while the endpoint stays the same, since it learns what its server accepts. */
  private client(id: string): Client {
    if (id === OLLAMA) return this.local;
    const endpoint = this.endpoint(id);
    const identity = JSON.stringify({ ...endpoint, models: undefined });
    const known = this.clients.get(id);
    if (known?.identity === identity) return known.client;
    const client = this.connect(endpoint, () => this.keyOf(endpoint));
    this.clients.set(id, { identity, client });
    return client;
  }

  ollama(id: string): OllamaEndpoint {
    const client = this.client(id);
    if (client instanceof OllamaEndpoint) return client;
    throw badInput(msg('endpoints.notOllama', { title: this.endpoint(id).title }));
  }

  /** Makes no request for an OpenAI-compatible model, nor for a listed one on another machine's Ollama. */
  async describe(model: ModelChoice, signal?: AbortSignal): Promise<ModelInfo> {
    const client = this.client(model.endpoint);
    if (client instanceof OllamaEndpoint) return client.describe(model, signal);
    const { url, models } = this.endpoint(model.endpoint);
    const facts = models.find(({ name }) => name === model.name)?.facts ?? assumedFacts(url, model.name);
    // The size in the settings is chosen to fit Ollama into this machine, so it counts only where nothing else is known.
    const wanted = model.contextLength || (facts.usualContext ? undefined : this.parts.settings.get().contextLength);
    return infoOf(facts, wanted, isRemote(url, model.name));
  }

  async *chat(request: ChatRequest, signal: AbortSignal): AsyncGenerator<ChatChunk> {
    yield* this.client(request.model.endpoint).chat(request, signal);
  }

  private async modelsOf(client: Client, signal?: AbortSignal): Promise<ModelSummary[]> {
    return client instanceof OllamaEndpoint ? chatModels(await client.installed(signal)) : client.list(signal);
  }

  /** Changes nothing unless the server answers with its models. */
  async saveEndpoint(draft: EndpointDraft, signal?: AbortSignal): Promise<Endpoint> {
    const { settings, secrets } = this.parts;
    const old = draft.id === undefined ? undefined : this.endpoint(draft.id);
    const url = endpointUrl(draft.kind, draft.url);
    const title = clip(draft.title.trim() || new URL(url).host, MAX_TITLE_CHARS);
    const endpoint: Endpoint = { id: old?.id ?? randomUUID(), kind: draft.kind, title, url, hasKey: false, models: [] };
    const moved = old?.hasKey && secretOf(old) !== secretOf(endpoint);
    const key = draft.key === undefined ? (old && !moved ? await this.keyOf(old) : undefined) : cleanKey(draft.key);
    endpoint.hasKey = !!key;
    try {
      endpoint.models = await this.modelsOf(
        this.connect(endpoint, async () => key),
        signal,
      );
    } catch (error) {
      if (!moved || draft.key !== undefined || !hasCode(error, 'config-invalid')) throw error;
      throw new WrenchyError(error.code, msg('endpoints.storedKeyNotSent', { cause: msgOf(error) }));
    }
    if (old) this.endpoint(old.id);
    if (key) await secrets.set(secretOf(endpoint), key);
    const { endpoints } = settings.get();
    settings.update({
      endpoints: old ? endpoints.map((other) => (other.id === old.id ? endpoint : other)) : [...endpoints, endpoint],
    });
    if (old?.hasKey && (moved || !key)) await secrets.set(secretOf(old), undefined);
    this.clients.delete(endpoint.id);
    return endpoint;
  }

  /** An endpoint that was moved or removed while its server was being asked stays as it is now. */
  private keep({ id, url }: Endpoint, models: ModelSummary[]): void {
    const { settings } = this.parts;
    const { endpoints } = settings.get();
    const changed = endpoints.map((other) => (other.id === id && other.url === url ? { ...other, models } : other));
    if (JSON.stringify(changed) !== JSON.stringify(endpoints)) settings.update({ endpoints: changed });
  }

  async refreshEndpoint(id: string, signal?: AbortSignal): Promise<Endpoint> {
    const endpoint = this.endpoint(id);
    this.clients.delete(id);
    this.keep(endpoint, await this.modelsOf(this.client(id), signal));
    return this.endpoint(id);
  }

  async removeEndpoint(id: string): Promise<void> {
    const { settings, secrets } = this.parts;
    const endpoint = this.find(id);
    if (endpoint?.hasKey) await secrets.set(secretOf(endpoint), undefined);
    const { endpoints, model } = settings.get();
    settings.update({
      endpoints: endpoints.filter((other) => other.id !== id),
      ...(endpoint && model?.endpoint === id && { model: null }),
    });
    this.clients.delete(id);
  }

  /** Asks an Ollama for all its models, and brings a stored endpoint's list up to date on the way. */
  async installed(id: string, signal?: AbortSignal): Promise<InstalledModel[]> {
    const endpoint = this.find(id);
    const installed = await this.ollama(id).installed(signal);
    if (endpoint) this.keep(endpoint, chatModels(installed));
    return installed;
  }

  async unload(model: ModelRef): Promise<void> {
    await this.ollama(model.endpoint).unload(model.name);
  }

  async remove(model: ModelRef): Promise<void> {
    await this.ollama(model.endpoint).remove(model.name);
    const endpoint = this.find(model.endpoint);
    if (endpoint)
      this.keep(
        endpoint,
        endpoint.models.filter(({ name }) => name !== model.name),
      );
  }

  private async onHost(name: string | undefined): Promise<ModelRef> {
    const url = endpointUrl('openai', this.parts.host ?? '');
    const command: Endpoint = (this.command = {
      id: COMMAND,
      kind: 'openai',
      title: 'The server',
      url,
      hasKey: false,
      models: [],
    });
    // With a name, the list only adds facts. Whatever else is wrong shows in the chat request.
    command.models = await this.modelsOf(this.client(COMMAND)).catch((error: unknown) => {
      if (name) return [];
      if (!isMsg(msgOf(error), 'endpoints.notCompatible')) throw error;
      throw new WrenchyError('config-invalid', msg('endpoints.ifServerLists', { cause: msgOf(error) }));
    });
    const chosen = name || command.models[0]?.name;
    if (!chosen) throw new WrenchyError('model-missing', msg('endpoints.listsNoModel', { url }));
    return { endpoint: COMMAND, name: chosen };
  }

  /** The model for a command, given its `--model` and the model of the chat that it continues. */
  async forCommand(name?: string, own?: ModelRef): Promise<ModelRef> {
    if (this.hostIsOpenAi) return this.onHost(name || (own?.endpoint === COMMAND ? own.name : undefined));
    if (name) return { endpoint: OLLAMA, name };
    if (own?.endpoint === OLLAMA) return own;
    if (own && !this.parts.host) {
      if (this.find(own.endpoint)) return own;
      throw new WrenchyError('model-missing', msg('endpoints.chatModelServer', { name: own.name }));
    }
    const chosen = this.parts.settings.get().model;
    if (chosen && !this.parts.host && this.find(chosen.endpoint)) return chosen;
    const models = await this.local.list();
    const model =
      models.find((other) => other.name === chosen?.name) ?? models.find(({ remote }) => !remote) ?? models[0];
    if (!model) throw new WrenchyError('model-missing', msg('endpoints.ollamaNoModelYet'));
    return { endpoint: model.endpoint, name: model.name };
  }
}
