/** What happened in the latest turns, for the console. Its size is bounded. */
import { create } from 'zustand';
import type { Trace } from '../../ai/ports';
import type { TurnEvent } from '../../shared/chat';
import { clip, formatDuration } from '../../shared/text';

export interface Entry {
  at: number;
  kind: 'engine' | 'request' | 'reply' | 'tool' | 'traffic' | 'stderr';
  title: string;
  detail: string;
  /** For a request: where `detail` was sent. */
  url?: string;
}

export interface TurnTimeline {
  id: string;
  question: string;
  model: string;
  startedAt: number;
  endedAt?: number;
  entries: Entry[];
}

export const LIMITS = { turns: 20, entries: 600, entryChars: 1_000_000, totalChars: 8_000_000 };

export const useTimeline = create<{ turns: TurnTimeline[] }>(() => ({ turns: [] }));

const sizeOf = (turns: TurnTimeline[]): number =>
  turns.flatMap(({ entries }) => entries).reduce((sum, { detail }) => sum + detail.length, 0);

/** The oldest turns go first, then the oldest entries of the one that is left. */
export function bounded(turns: TurnTimeline[]): TurnTimeline[] {
  let kept = turns
    .slice(-LIMITS.turns)
    .map((turn) =>
      turn.entries.length > LIMITS.entries ? { ...turn, entries: turn.entries.slice(-LIMITS.entries) } : turn,
    );
  while (sizeOf(kept) > LIMITS.totalChars)
    kept = kept.length > 1 ? kept.slice(1) : kept.map((turn) => ({ ...turn, entries: turn.entries.slice(1) }));
  return kept;
}

export function beginTimeline(id: string, question: string, model: string): void {
  useTimeline.setState(({ turns }) => ({
    turns: bounded([...turns, { id, question: clip(question, 80), model, startedAt: Date.now(), entries: [] }]),
  }));
}

function entryOf(item: Trace | TurnEvent): Omit<Entry, 'at'> | undefined {
  const engine = (title: string, detail = ''): Omit<Entry, 'at'> => ({ kind: 'engine', title, detail });
  if ('kind' in item) {
    switch (item.kind) {
      case 'note':
        return engine(item.text);
      case 'offer':
        return engine(
          `Offered ${item.offered.length} tools, left out ${item.leftOut.length}`,
          [item.offered.join(', '), ...item.leftOut.map(({ name, why }) => `Left out ${name}: ${why}`)].join('\n'),
        );
      case 'request':
        return { kind: 'request', title: `POST ${item.url}`, detail: item.body, url: item.url };
      case 'reply': {
        const timing = `${item.firstTokenMs === undefined ? 'no token' : `first token after ${formatDuration(item.firstTokenMs)}`}, ${formatDuration(item.ms)} in all`;
        return {
          kind: 'reply',
          title: `Reply: ${timing}${item.promptTokens ? `; ${item.promptTokens} tokens in, ${item.replyTokens ?? 0} out` : ''}`,
          detail: item.raw,
        };
      }
      case 'detected':
        return engine(
          `Detected a call (${item.dialect})`,
          `As written: ${item.written}\nAfter repair and validation: ${item.checked}`,
        );
    }
  }
  switch (item.type) {
    case 'step':
      return engine(
        `Step ${item.step} of at most ${item.maxSteps}, ${item.mode === 'none' ? 'without tools' : `in ${item.mode} mode`}`,
      );
    case 'context': {
      const { instructions, tools, history, attachments, limit } = item.usage;
      return engine(
        `Tokens of ${limit}: instructions ${instructions}, tools ${tools}, history ${history}, attachments ${attachments}`,
      );
    }
    case 'tool':
      if (item.status.state === 'running' && item.status.progress) return undefined;
      return {
        kind: 'tool',
        title: `${item.server}/${item.name}: ${item.status.state}`,
        detail: JSON.stringify({ arguments: item.arguments, ...item.status }, null, 2),
      };
    case 'notice':
      return engine(item.text);
    case 'done':
      return engine(`Done: ${item.reason}`, item.error?.message);
    default:
      return undefined;
  }
}

/** Adds to a turn's timeline, and to the DevTools console. */
export function addToTimeline(id: string, item: Trace | TurnEvent): void {
  const entry = entryOf(item);
  if (!entry) return;
  console.log(`[MCP] ${entry.title}`);
  const at = Date.now();
  const add = (turn: TurnTimeline): TurnTimeline => ({
    ...turn,
    ...('type' in item && item.type === 'done' && { endedAt: at }),
    entries: [...turn.entries, { ...entry, at, detail: clip(entry.detail, LIMITS.entryChars) }],
  });
  useTimeline.setState(({ turns }) => ({ turns: bounded(turns.map((turn) => (turn.id === id ? add(turn) : turn))) }));
}

export function asCurl({ url = '', detail }: Entry): string {
  const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl ${quote(url)} -H 'content-type: application/json' --data-raw ${quote(detail)}`;
}
