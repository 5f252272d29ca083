import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { messageOf } from '../../src/shared/errors';
import { excerpt } from '../../src/shared/excerpt';
import { canonical, mapStrings, type JsonObject } from '../../src/shared/json';
import { validate } from '../../src/shared/schema';
import {
  imagesOf,
  textOf,
  type CallOutcome,
  type CallRequest,
  type Excerpt,
  type ExcerptRequest,
  type ToolResult,
} from '../../src/shared/tools';
import type { CallOptions } from '../mcp/connection';
import type { Hub } from '../mcp/hub';
import type { CallStore } from '../store/call-store';
import type { Secrets } from '../system/secrets';
import type { Catalog } from './catalog';
import { fullPath } from './folder-paths';
import { definitionHash } from './policy';
import { profileFor } from './profiles';

const MAX_REMEMBERED = 200;
/** Some file systems keep times to two seconds, so a file that changed more recently could change again unseen. */
const SETTLED_MS = 2000;

function remember<T>(map: Map<string, T>, key: string, value: T): void {
  map.set(key, value);
  if (map.size > MAX_REMEMBERED) map.delete(map.keys().next().value ?? '');
}

/** Differs whenever one of the files does. Undefined when that can't be told. */
async function stateOf(paths: unknown[]): Promise<string | undefined> {
  const states = await Promise.all(paths.map((path) => stat(String(path)).catch(() => undefined)));
  if (!states.every((state) => state && Date.now() - state.ctimeMs > SETTLED_MS)) return undefined;
  return canonical(states.map((state) => [state?.ino, state?.size, state?.mtimeMs, state?.ctimeMs]));
}

/** The one way to run a tool, whoever asks: validate, apply the policy, record, run, record. */
export class ToolRunner {
  /** Token to the call that it approves. */
  private readonly tokens = new Map<string, string>();
  /** A call and the state of its files, to the stored call that answered it. */
  private readonly reusable = new Map<string, string>();

  constructor(
    private readonly hub: Hub,
    private readonly catalog: Catalog,
    private readonly calls: CallStore,
    private readonly secrets: Secrets,
  ) {}

  async call(request: CallRequest, options: CallOptions = {}): Promise<CallOutcome> {
    const server = this.hub.get(request.server);
    const definition = this.catalog.definition(request.server, request.tool);
    const faults = validate(definition.inputSchema, request.arguments);
    if (faults.length > 0) return { status: 'refused', message: faults.join(' ') };

    if (definition.annotations.readOnlyHint !== true && this.secrets.isMarked(request.arguments)) {
      return {
        status: 'refused',
        message:
          'The arguments hold "[secret]", which stands for a hidden value. Writing it would destroy that value, so leave that part alone.',
      };
    }

    const profile = profileFor(server.ready().info.name)?.tools[request.tool];
    const pathKeys = (profile?.paths ?? []).filter((key) => key in request.arguments);
    const folders = pathKeys.length > 0 ? await this.catalog.foldersOf(server) : [];
    const values: JsonObject = { ...request.arguments };
    for (const key of pathKeys) values[key] = mapStrings(values[key], (path) => fullPath(path, folders));

    const identity = canonical([request.server, definitionHash(definition), values]);
    const policy = this.catalog.toolsOf(server).find((tool) => tool.name === request.tool)?.policy;
    if (policy === 'off') return { status: 'refused', message: `${request.tool} is switched off in the MCP Manager.` };
    const { token = '', always } = request.approval ?? {};
    const approved = this.tokens.get(token) === identity;
    this.tokens.delete(token);
    if (policy !== 'allow' && !approved) {
      const fresh = randomUUID();
      remember(this.tokens, fresh, identity);
      return { status: 'needs-approval', token: fresh, arguments: values };
    }
    if (approved && always) this.catalog.setToolPolicy(request.server, request.tool, 'allow');

    const files =
      profile?.reusable && folders.length > 0 ? await stateOf(pathKeys.flatMap((key) => values[key])) : undefined;
    const reuseKey = files && canonical([identity, folders, files, request.chatId]);
    const earlier = reuseKey && this.reusable.get(reuseKey);
    if (earlier && (await this.calls.has(earlier)))
      return { status: 'finished', callId: earlier, isError: false, durationMs: 0, reused: true };

    const callId = await this.calls.start({ ...request, arguments: this.secrets.redact(values) });
    const started = performance.now();
    const onProgress: CallOptions['onProgress'] = (progress) => options.onProgress?.(this.secrets.redact(progress));
    const result = await server
      .call(request.tool, values, { ...options, onProgress })
      .catch((error: unknown): ToolResult => {
        this.hub.questions.cancelAll(server.id);
        return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
      });
    const durationMs = Math.round(performance.now() - started);
    const failure = options.signal?.aborted ? 'stopped' : 'failed';
    await this.calls.finish(callId, result.isError ? failure : 'done', durationMs, this.secrets.redact(result));
    if (reuseKey && !result.isError) remember(this.reusable, reuseKey, callId);
    return { status: 'finished', callId, isError: result.isError, durationMs, reused: false };
  }

  async excerpt({ callId, maxChars, ...options }: ExcerptRequest): Promise<Excerpt> {
    const result = await this.calls.result(callId);
    const whole = textOf(result);
    const text = excerpt(whole, maxChars, options);
    return { text, whole: text === whole, images: imagesOf(result.content) };
  }
}
