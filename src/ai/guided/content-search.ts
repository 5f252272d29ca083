import { isTable } from '../../shared/file-types';
import { queryOf, type FileWork } from './file-work';
import { callOf, run, type Flow } from './flow';
import { passagesOf } from './passages';
import { askTable } from './table-flow';

/** Looks for the question in the files' contents. Resolves with nothing when no passage is about it. */
export async function* searchContents(work: FileWork): Flow<{ reply?: string } | undefined> {
  const { turn, documents, dialogue, view } = work;
  const { question } = turn.current;
  if (!documents.search) return undefined;
  const [part] = yield* run(turn, [
    callOf(turn, documents.search, { query: queryOf(question) }, { do: 'read', searched: true }),
  ]);
  const [best] = part ? passagesOf(part, question) : [];
  if (!best) return undefined;
  const file = view.shorten(best.path);
  dialogue.decision = { do: 'read', file };
  return { reply: isTable(file) ? yield* askTable(work, file) : undefined };
}
