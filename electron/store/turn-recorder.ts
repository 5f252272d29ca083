import {
  applyEvent,
  interrupt,
  type Message,
  type TurnEvent,
  type TurnRequest,
  type TurnStart,
} from '../../src/shared/chat';
import type { ChatStore } from './chat-store';

const SAVE_EVERY_MS = 500;

interface Lease {
  reply: Message;
  holder: number;
  timer?: NodeJS.Timeout;
}

/** Saves running turns as their events arrive: text twice a second, calls and the ending at once. */
export class TurnRecorder {
  private readonly leases = new Map<string, Lease>();

  constructor(private readonly chats: ChatStore) {}

  /** `holder` is the window that runs the turn. */
  async begin(request: TurnRequest, holder = 0): Promise<TurnStart> {
    const start = await this.chats.begin(request);
    this.leases.set(start.reply.id, { reply: start.reply, holder });
    return start;
  }

  record(replyId: string, events: TurnEvent[]): void {
    const lease = this.leases.get(replyId);
    if (!lease) return;
    lease.reply = events.reduce(applyEvent, lease.reply);
    if (events.some((event) => event.type === 'tool' || event.type === 'done')) return this.save(lease);
    lease.timer ??= setTimeout(() => {
      try {
        this.save(lease);
      } catch {
        // The save at the end of the turn tries again, and has a caller to tell.
      }
    }, SAVE_EVERY_MS);
  }

  private save(lease: Lease): void {
    clearTimeout(lease.timer);
    lease.timer = undefined;
    this.chats.save(lease.reply);
    if (lease.reply.state !== 'running') this.leases.delete(lease.reply.id);
  }

  /** The holder reloaded, crashed or closed. Without one, every turn is meant. */
  abandon(holder?: number): void {
    for (const lease of this.leases.values()) {
      if (holder !== undefined && lease.holder !== holder) continue;
      if (lease.reply.state === 'running') lease.reply = interrupt(lease.reply);
      this.save(lease);
    }
  }
}
