import { Emitter } from '../../src/shared/async';
import {
  applyEvent,
  interrupt,
  type Message,
  type TurnEvent,
  type TurnOrder,
  type TurnRequest,
  type TurnStart,
} from '../../src/shared/chat';
import type { ChatStore } from './chat-store';
import { ifPossible } from './faults';

const SAVE_EVERY_MS = 500;

export interface RunningTurn {
  chatId: string;
  reply: Message;
  /** The window that runs the turn. */
  holder: number;
}

interface Lease extends RunningTurn {
  told?: Message;
  timer?: NodeJS.Timeout;
}

/**
 * Saves running turns as their events arrive: text twice a second, calls and the ending at once. A reply that can't
 * be saved is kept, even after its turn, and tried again until there is room.
 */
export class TurnRecorder {
  /** When a turn begins, and whenever more of it is saved or would be if the disk allowed. */
  readonly changed = new Emitter<RunningTurn>();
  /** Answers and stops, for whoever runs the turn. */
  readonly orders = new Emitter<TurnOrder>();
  private readonly leases = new Map<string, Lease>();

  constructor(private readonly chats: ChatStore) {}

  async begin(request: TurnRequest, holder = 0): Promise<TurnStart> {
    // A turn whose ending is still unsaved would make its chat look busy.
    for (const lease of this.leases.values())
      if (lease.chatId === request.chatId && lease.reply.state !== 'running') this.save(lease);
    const start = await this.chats.begin(request);
    const lease = { chatId: start.chat.id, reply: start.reply, holder };
    this.leases.set(start.reply.id, lease);
    this.tell(lease);
    return start;
  }

  running(): RunningTurn[] {
    return [...this.leases.values()]
      .filter(({ reply }) => reply.state === 'running')
      .map(({ chatId, reply, holder }) => ({ chatId, reply, holder }));
  }

  /** Throws if a call or the ending can't be saved now. */
  record(replyId: string, events: TurnEvent[]): void {
    const lease = this.leases.get(replyId);
    if (lease?.reply.state !== 'running') return;
    lease.reply = events.reduce(applyEvent, lease.reply);
    if (events.some((event) => event.type === 'tool' || event.type === 'done')) this.save(lease);
    else this.saveSoon(lease);
  }

  private saveSoon(lease: Lease): void {
    lease.timer ??= setTimeout(() => ifPossible(() => this.save(lease)), SAVE_EVERY_MS).unref();
  }

  private save(lease: Lease): void {
    clearTimeout(lease.timer);
    lease.timer = undefined;
    try {
      this.chats.save(lease.reply);
      if (lease.reply.state !== 'running') this.leases.delete(lease.reply.id);
    } catch (error) {
      this.saveSoon(lease);
      throw error;
    } finally {
      this.tell(lease);
    }
  }

  private tell(lease: Lease): void {
    const { chatId, reply, holder, told } = lease;
    lease.told = reply;
    if (reply !== told) this.changed.emit({ chatId, reply, holder });
  }

  /** The holder reloaded, crashed or closed. Without one, the process is closing. A full disk is no error here. */
  abandon(holder?: number): void {
    for (const lease of this.leases.values()) {
      if (holder !== undefined && lease.holder !== holder) continue;
      if (lease.reply.state === 'running') lease.reply = interrupt(lease.reply);
      ifPossible(() => this.save(lease));
      if (holder === undefined) clearTimeout(lease.timer);
    }
  }
}
