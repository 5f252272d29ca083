import type { CheckpointState } from './changes';
import { isToolPart, type Message } from './chat';

/** How many of the latest turns that changed files are checked for having been undone. */
const UNDOABLE_TURNS = 10;

/** The model would otherwise go on as if a change that the user took back still stood. */
export async function withUndoing(
  history: Message[],
  statesOf: (turnId: string) => Promise<CheckpointState[]>,
): Promise<Message[]> {
  const turns = history
    .filter(({ parts }) => parts.some((part) => isToolPart(part) && part.changes))
    .slice(-UNDOABLE_TURNS);
  const states = await Promise.all(turns.map(({ id }) => statesOf(id)));
  const undone = new Set(states.flat().flatMap(({ callId, undone }) => (undone ? [callId] : [])));
  if (undone.size === 0) return history;
  return history.map((message) => ({
    ...message,
    parts: message.parts.map((part) =>
      isToolPart(part) && part.status.state === 'done' && undone.has(part.status.callId ?? '')
        ? { ...part, status: { ...part.status, result: 'This was done, and the user has undone it since.' } }
        : part,
    ),
  }));
}
