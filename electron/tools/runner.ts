import { stat } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { msgOf } from '../../src/shared/errors';
import { excerpt } from '../../src/shared/excerpt';
import { joinMsgs, msg, msgIn, withCodes, type Msg } from '../../src/shared/i18n';
import { canonical, type JsonObject } from '../../src/shared/json';
import { errorResult, takeLead, textResult } from '../../src/shared/own-results';
import type { ToolProfile } from '../../src/shared/profile';
import { validate } from '../../src/shared/schema';
import {
  imagesOf,
  textOf,
  type CallOutcome,
  type CallRequest,
  type Excerpt,
  type ExcerptRequest,
  type Source,
  type ToolResult,
} from '../../src/shared/tools';
import { Change } from '../changes/change';
import type { Checkpoints } from '../changes/checkpoints';
import { exclusively } from '../changes/journal/journal';
import { diffText, resultOf, summaryOf } from '../changes/report';
import type { DocumentReader } from '../documents/reader';
import type { CallOptions } from '../mcp/connection';
import type { Hub } from '../mcp/hub';
import type { ListedTool } from '../mcp/listing';
import type { Supervisor } from '../mcp/supervisor';
import type { CallStore } from '../store/call-store';
import type { Secrets } from '../system/secrets';
import { Approvals } from './approvals';
import type { Catalog } from './catalog';
import { definitionHash } from './policy';
import type { PrivateFiles } from './private-files';
import { profileFor } from './profiles';
import { readUnusualText } from './read-text';
import { resolvePaths } from './resolve-paths';

const MAX_REMEMBERED = 200;
/** Some file systems keep times to two seconds, so a file that changed more recently could change again unseen. */
const SETTLED_MS = 2000;

/** Differs whenever one of the files does. Undefined when that can't be told. */
async function stateOf(paths: unknown[]): Promise<string | undefined> {
  const states = await Promise.all(paths.map((path) => stat(String(path)).catch(() => undefined)));
  if (!states.every((state) => state && Date.now() - state.ctimeMs > SETTLED_MS)) return undefined;
  return canonical(states.map((state) => [state?.ino, state?.size, state?.mtimeMs, state?.ctimeMs]));
}

/** A call that is valid, with its paths made full. */
interface Call {
  request: CallRequest;
  options: CallOptions;
  server: Supervisor;
  definition: ListedTool;
  profile: ToolProfile;
  values: JsonObject;
  folders: string[];
  identity: string;
  allowed: boolean;
  privateFiles: PrivateFiles;
  /** Those of them that the call names. */
  named: ReturnType<PrivateFiles['namedBy']>;
}

const refused = (message: Msg): CallOutcome => ({ status: 'refused', ...withCodes({ message }) });

type Finished = Extract<CallOutcome, { status: 'finished' }>;

/** The one way to run a tool, whoever asks: validate, apply the policy, record, checkpoint, run, record. */
export class ToolRunner {
  private readonly approvals = new Approvals();
  /** A call and the state of its files, to the stored call that answered it. */
  private readonly reusable = new LRUCache<string, string>({ max: MAX_REMEMBERED });

  constructor(
    private readonly hub: Hub,
    private readonly catalog: Catalog,
    private readonly calls: CallStore,
    private readonly secrets: Secrets,
    private readonly checkpoints: Checkpoints,
    private readonly documents: DocumentReader,
  ) {}

  async call(request: CallRequest, options: CallOptions = {}): Promise<CallOutcome> {
    const server = this.hub.get(request.server);
    const definition = this.catalog.definition(request.server, request.tool);
    if (request.byApp && definition.onlyFor === 'model')
      return refused(msg('tools.notOfferedInterfaces', { tool: request.tool }));
    const faults = validate(definition.inputSchema, request.arguments);
    if (faults.length > 0) return refused(joinMsgs(faults));
    if (definition.annotations.readOnlyHint !== true && this.secrets.isMarked(request.arguments)) {
      return refused(msg('tools.argumentsHoldSecret'));
    }
    const policy = this.catalog.policy(server, definition);
    if (policy === 'off') return refused(msg('tools.switchedOffMcpManager', { tool: request.tool }));

    const profile = profileFor(server.ready().info.name)?.tools[request.tool] ?? {};
    const folders = profile.paths ? await this.catalog.foldersOf(server) : [];
    const values =
      folders.length > 0 ? await resolvePaths(profile, request.arguments, folders) : { ...request.arguments };
    const privateFiles = this.catalog.privateFiles(folders);
    const identity = canonical([request.server, definitionHash(definition), values]);
    const call: Call = {
      request,
      options,
      server,
      definition,
      profile,
      values,
      folders,
      identity,
      allowed: policy === 'allow' && !request.mustAsk,
      privateFiles,
      named: privateFiles.namedBy(profile, values),
    };

    const kind = folders.length > 0 && profile.change;
    if (!kind) return this.askFirst(call) ?? this.runOnServer(call);
    const work = async (): Promise<CallOutcome> => {
      const change = await Change.plan(kind, values, folders, this.documents).catch((error: unknown) =>
        errorResult(msgOf(error)),
      );
      // Even a refusal can tell what is in a file.
      if (!(change instanceof Change))
        return (call.named.length > 0 && this.askFirst(call)) || this.record(call, async () => change);
      const [step] = change.plan.steps;
      if (!step || !profile.dryRun || values[profile.dryRun] !== true)
        return this.askFirst(call, change) ?? this.make(call, change);
      return this.askFirst(call) ?? this.record(call, async () => textResult(diffText(change, step)));
    };
    return exclusively(this.checkpoints, work, options.signal);
  }

  /** Gives nothing when the call may run. One that can't be undone, or names a private file, asks whatever the policy. */
  private askFirst(call: Call, change?: Change): CallOutcome | undefined {
    const { request, identity, values, definition, profile, named } = call;
    const given = this.approvals.redeem(request.approval?.token);
    if (!given && call.allowed && change?.undoable !== false && named.length === 0) return undefined;
    const files = change?.fingerprint();
    const keepers = [...new Set(named.map(({ folder }) => folder))];
    if (given?.identity === identity && given.files === files) {
      if (request.approval?.always && keepers.length > 0) this.catalog.allowPrivateFiles(keepers);
      else if (request.approval?.always) this.catalog.setToolPolicy(request.server, request.tool, 'allow');
      return undefined;
    }
    const reads = definition.annotations.readOnlyHint === true || values[profile.dryRun ?? ''] === true;
    const isKnown = reads || (profile.change !== undefined && call.folders.length > 0);
    const effect = change?.preview() ?? { steps: [], skipped: [], undoable: isKnown };
    const preview = {
      ...effect,
      ...(named.length > 0 && { private: { paths: named.map(({ path }) => path), folders: keepers } }),
      ...(given?.identity === identity && { stale: true }),
    };
    return {
      status: 'needs-approval',
      token: this.approvals.issue({ identity, files }),
      arguments: values,
      ...((change || !reads || named.length > 0) && { preview: this.secrets.redact(preview) }),
    };
  }

  private async make(call: Call, change: Change): Promise<Finished> {
    const { request, server, options } = call;
    let summary: Msg | undefined;
    const outcome = await this.record(call, async (callId) => {
      let answer: ToolResult | undefined;
      // The user's own server may have limits that we don't know of, so it does the work itself.
      const [step] = change.plan.steps;
      const values = step?.kind === 'move' ? { source: step.path, destination: step.to } : call.values;
      const byServer = async (): Promise<boolean> => !(answer = await this.send({ ...call, values })).isError;
      const made = await change.make(
        this.checkpoints,
        { callId, turnId: request.turnId },
        { skip: request.approval?.skip, signal: options.signal, ...(!server.bundled && { byServer }) },
      );
      summary = summaryOf(change, made.steps);
      return answer ?? resultOf(change, made);
    });
    return { ...outcome, ...withCodes({ summary, lead: msgIn(outcome, 'lead') }) };
  }

  private async runOnServer(call: Call): Promise<Finished> {
    const { profile, folders, values, identity, request, server, privateFiles, named } = call;
    const paths = (profile.paths ?? []).flatMap((key) => values[key] ?? []);
    const files = profile.reusable && folders.length > 0 ? await stateOf(paths) : undefined;
    const reuseKey = files && canonical([identity, folders, files, request.chatId]);
    const earlier = reuseKey && this.reusable.get(reuseKey);
    if (earlier && (await this.calls.has(earlier)))
      return { status: 'finished', callId: earlier, isError: false, durationMs: 0, reused: true };
    const send = (some: JsonObject): Promise<ToolResult> => this.send({ ...call, values: some });
    const outcome = await this.record(call, async () => {
      if (server.bundled && profile.readsText) return readUnusualText(values, folders, send);
      const result = await send(values);
      return profile.lists && named.length === 0
        ? privateFiles.withoutThem(profile, String(values.path), result)
        : result;
    });
    if (reuseKey && !outcome.isError) this.reusable.set(reuseKey, outcome.callId);
    return outcome;
  }

  private send({ server, request, values, options }: Call): Promise<ToolResult> {
    // Only a bundled server speaks for Wrenchy.
    const onProgress: CallOptions['onProgress'] = ({ coded, ...progress }) =>
      options.onProgress?.(this.secrets.redact({ ...progress, ...(server.bundled && coded && { coded }) }));
    return server.call(request.tool, values, { ...options, onProgress }).then(
      (result) => (server.bundled ? result : takeLead(result).result),
      (error: unknown) => {
        this.hub.questions.cancelAll(server.id);
        throw error;
      },
    );
  }

  private async record(
    { request, values, options }: Call,
    work: (callId: string) => Promise<ToolResult>,
  ): Promise<Finished> {
    const callId = await this.calls.start({ ...request, arguments: this.secrets.redact(values) });
    const started = performance.now();
    const { result, lead } = takeLead(await work(callId).catch((error: unknown) => errorResult(msgOf(error))));
    const durationMs = Math.round(performance.now() - started);
    const failure = options.signal?.aborted ? 'stopped' : 'failed';
    await this.calls.finish(callId, result.isError ? failure : 'done', durationMs, this.secrets.redact(result));
    return {
      status: 'finished',
      callId,
      isError: result.isError,
      durationMs,
      reused: false,
      ...this.secrets.redact(withCodes({ lead })),
    };
  }

  async excerpt({ callId, maxChars, cited, structured, ...options }: ExcerptRequest): Promise<Excerpt> {
    const result = await this.calls.result(callId);
    const whole = textOf(result, { structured });
    const text = excerpt(whole, maxChars, options);
    const sources = cited && result.structuredContent?.sources;
    return {
      text,
      whole: text === whole,
      images: imagesOf(result.content),
      ...(Array.isArray(sources) && { sources: sources as Source[] }),
    };
  }
}
