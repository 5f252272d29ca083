/** What code can say for certain about the files that were read. A small model adds up, filters and compares wrongly. */
import type { Turn } from '../turn';
import { differencesAmong } from '../workspace/differences';
import { rollCall } from '../workspace/row-groups';
import { tablesAmong } from '../workspace/tables';
import type { Dialogue } from '../requests/dialogue';

const MAX_TABLES = 2;

function textsRead(turn: Turn): Map<string, string> {
  return new Map(
    turn.calls.flatMap((call) =>
      turn.workspace?.roleOf(call) === 'read-text' && call.status.state === 'done'
        ? [[String(call.arguments.path), call.status.result] as const]
        : [],
    ),
  );
}

/** `files` are those that were read, the likeliest first. */
export async function tellComputed(turn: Turn, dialogue: Dialogue, files: string[]): Promise<void> {
  const texts = textsRead(turn);
  const tables = (await tablesAmong(turn, files)).slice(0, MAX_TABLES);
  for (const { path, rows, totals } of tables.toReversed()) {
    const lines = [...totals, ...rollCall(path, texts)];
    if (lines.length === 0) continue;
    const text = `Computed from all ${rows} rows of ${path}:\n${lines.join('\n')}`;
    dialogue.tell(text);
    // It is stored with the turn as well, since the model's figures are held against what was given.
    turn.aside({ role: 'user', text, guided: true, sources: [] });
  }
}

export function tellDifferences(turn: Turn, dialogue: Dialogue, files: string[]): void {
  const texts = textsRead(turn);
  const lines = differencesAmong(files.map((path) => [path, texts.get(path) ?? '']));
  if (lines.length > 0) dialogue.tell(`Compared line by line:\n${lines.join('\n')}`);
}
