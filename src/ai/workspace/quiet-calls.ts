/** What the engine reads for itself. These calls are recorded like any others, but have no row, and never ask. */
import { type JsonObject } from '../../shared/json';
import type { Role } from '../../shared/profile';
import { textOf, type CallOutcome, type Tool, type ToolResult } from '../../shared/tools';
import type { Turn } from '../turn';

/** A first search reads the whole folder. What it has read by then is kept, and the next one goes on from there. */
const PATIENCE_MS = 25_000;
const MAX_TEXT_BYTES = 2e6;
const OPENING_CHARS = 400;

/** A call that is refused, or would have to ask, has no `result`. */
export async function callQuietly(
  turn: Turn,
  tool: Tool,
  values: JsonObject,
  signal = turn.input.signal,
): Promise<{ outcome: CallOutcome; result?: ToolResult }> {
  const request = { server: tool.server, tool: tool.name, arguments: values, chatId: turn.input.chatId };
  const outcome = await turn.ports.tools.call(request, { signal, onProgress: () => undefined });
  turn.input.signal.throwIfAborted();
  return { outcome, result: outcome.status === 'finished' ? await turn.ports.tools.result(outcome.callId) : undefined };
}

export async function look(turn: Turn, role: Role, values: JsonObject): Promise<ToolResult | undefined> {
  const tool = turn.workspace?.tool(role);
  if (!turn.workspace || tool?.policy !== 'allow') return undefined;
  const signal = AbortSignal.any([turn.input.signal, AbortSignal.timeout(PATIENCE_MS)]);
  const located = await turn.workspace.located(tool, values);
  const { result } = (await callQuietly(turn, tool, located, signal).catch(() => undefined)) ?? {};
  turn.input.signal.throwIfAborted();
  if (signal.aborted)
    turn.trace({ kind: 'note', text: `${tool.name} took too long, so the model goes on without it.` });
  return result?.isError ? undefined : result;
}

/** A text file's contents, with `\n` for line ends. */
export async function textAt(turn: Turn, path: string): Promise<string | undefined> {
  const entry = turn.workspace?.entry(path);
  if (entry?.kind !== 'file' || entry.size > MAX_TEXT_BYTES) return undefined;
  const attached = turn.workspace?.attached.get(entry.path);
  if (attached) return attached.text;
  const result = await look(turn, 'read-text', { path: entry.path });
  return result && textOf(result, { verbatim: true }).replace(/\r\n?/g, '\n');
}

/** How files begin. That is their text, so it needs the same leave as reading them. */
export async function openingsOf({ workspace, ports }: Turn, paths: string[]): Promise<string[]> {
  const mayRead = workspace?.tool('read', 'read-text')?.policy === 'allow';
  const openings =
    mayRead && workspace.server.folders.length > 0 ? await ports.tools.openings(workspace.server.id, paths) : [];
  return workspace?.attached.size
    ? paths.map((path, at) => workspace.attached.get(path)?.text.slice(0, OPENING_CHARS) ?? openings[at] ?? '')
    : openings;
}
