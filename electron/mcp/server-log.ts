import { stripVTControlCharacters } from 'node:util';
import { Emitter } from '../../src/shared/async';
import type { LogLine } from '../../src/shared/servers';
import { clip } from '../../src/shared/text';
import type { Secrets } from '../system/secrets';

export type Log = (kind: LogLine['kind'], text: string) => void;

const MAX_LINES = 500;
const MAX_LINE_CHARS = 4000;

/** The latest lines from and about each server, with secrets removed. Traffic is kept apart, so it can't push stderr out. */
export class ServerLogs {
  readonly added = new Emitter<LogLine>();
  private readonly rings = new Map<string, LogLine[]>();
  private nextId = 1;

  constructor(private readonly secrets: Secrets) {}

  writerFor(server: string): Log {
    return (kind, raw) => {
      const text = clip(
        this.secrets.redact(stripVTControlCharacters(raw.slice(0, MAX_LINE_CHARS * 4))),
        MAX_LINE_CHARS,
      );
      const line = { id: this.nextId++, at: Date.now(), server, kind, text };
      const key = `${kind === 'sent' || kind === 'received'} ${server}`;
      const ring = this.rings.get(key) ?? [];
      if (ring.push(line) > MAX_LINES) ring.shift();
      this.rings.set(key, ring);
      this.added.emit(line);
    };
  }

  lines(server?: string): LogLine[] {
    const all = [...this.rings.values()].flat();
    return all.filter((line) => server === undefined || line.server === server).sort((a, b) => a.id - b.id);
  }
}

/** The SDK would otherwise write to the console, which is the command's output. */
export function loggerFor(log: Log): Record<'debug' | 'warn', (...parts: unknown[]) => void> {
  return { debug: () => undefined, warn: (...parts) => log('warning', parts.join(' ')) };
}
