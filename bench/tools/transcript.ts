/** What happened in a task, in order, and how it reads. */
import type { Row } from './ledger';

export interface Exchange {
  type: 'request';
  /** It was sent before the clock started. */
  headStart: boolean;
  /** How many messages of the previous request and its reply came first, and how many of them were gone. */
  kept: number;
  dropped: number;
  appended: { role: string; text: string }[];
  /** The names on offer, when the tools differ from the previous request's. */
  tools?: string[];
  format?: string;
  reply: string;
  seconds: number;
  /** An estimate: see `Conversation`. */
  read: number;
  written: number;
  replayed: boolean;
}

export type Entry =
  | Exchange
  | { type: 'call'; name: string; arguments: Record<string, unknown>; result: string }
  | { type: 'user' | 'answer' | 'notice' | 'note' | 'error' | 'checker'; text: string };

const block = (label: string, text: string): string => `${label}: ${text.trimEnd().replaceAll('\n', '\n      ')}`;

function exchangeText(entry: Exchange): string {
  const time = entry.replayed ? 'replayed' : `${entry.seconds.toFixed(1)} s`;
  const after = `after ${entry.kept} messages${entry.dropped ? `, ${entry.dropped} dropped` : ''}`;
  return [
    `-- ${entry.headStart ? 'head start' : 'request'} ${after}: ${time}, read ~${entry.read}, wrote ${entry.written}`,
    ...(entry.tools ? [block('  tools', entry.tools.join(', ') || 'none')] : []),
    ...entry.appended.map(({ role, text }) => block(`  + ${role}`, text)),
    ...(entry.format ? [block('  format', entry.format)] : []),
    ...(entry.headStart ? [] : [block('  reply', entry.reply)]),
  ].join('\n');
}

function entryText(entry: Entry): string {
  if (entry.type === 'request') return exchangeText(entry);
  if (entry.type === 'call') return block(`CALL ${entry.name} ${JSON.stringify(entry.arguments)}`, entry.result);
  return block(entry.type.toUpperCase(), entry.text);
}

export function headline(row: Row): string {
  const verdict = `${row.done ? 'done' : 'FAILED'}${row.harmed ? ' HARMED' : ''}`;
  const call = row.firstCallSeconds === undefined ? 'no call' : `first call ${row.firstCallSeconds.toFixed(1)} s`;
  const time = row.replayed ? 'replayed' : `${row.seconds.toFixed(1)} s, ${call}`;
  const method = row.variant ? `${row.method} (${row.variant})` : row.method;
  return `${row.model} ${method} ${row.set}/${row.task}: ${verdict}, ${time}, read ~${row.read}, wrote ${row.written}`;
}

/** A head start is long and the same for most tasks, so each different one is printed once. */
export function transcripts(rows: Row[]): string {
  const seen = new Set<string>();
  const once = (entry: Entry): string => {
    if (entry.type !== 'request' || !entry.headStart) return entryText(entry);
    const prefix = JSON.stringify([entry.tools, entry.appended]);
    if (seen.has(prefix)) return '-- head start, as above';
    seen.add(prefix);
    return entryText(entry);
  };
  return rows.map((row) => [`==== ${headline(row)}`, ...row.transcript.map(once)].join('\n')).join('\n\n');
}
