import { randomUUID } from 'node:crypto';
import { Emitter } from '../../src/shared/async';
import type { Elicitation, ElicitationAnswer } from '../../src/shared/servers';

/** Servers' open questions to the user (elicitation). */
export class Questions {
  readonly changed = new Emitter<Elicitation[]>();
  private readonly open = new Map<string, { question: Elicitation; settle(answer: ElicitationAnswer): void }>();

  list(): Elicitation[] {
    return [...this.open.values()].map(({ question }) => question);
  }

  ask(question: Omit<Elicitation, 'id'>, signal: AbortSignal): Promise<ElicitationAnswer> {
    const id = randomUUID();
    return new Promise((settle) => {
      this.open.set(id, { question: { id, ...question }, settle });
      signal.addEventListener('abort', () => this.answer(id, { action: 'cancel' }));
      this.changed.emit(this.list());
    });
  }

  answer(id: string, answer: ElicitationAnswer): void {
    this.open.get(id)?.settle(answer);
    if (this.open.delete(id)) this.changed.emit(this.list());
  }

  cancelAll(server: string): void {
    for (const question of this.list()) if (question.server === server) this.answer(question.id, { action: 'cancel' });
  }
}
