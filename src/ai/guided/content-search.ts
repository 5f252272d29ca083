import { isTable } from '../../shared/file-types';
import type { Tool } from '../../shared/tools';
import { queryOf, type FileWork } from './file-work';
import { callOf, isQuestion, run, type Flow } from './flow';
import { passagesOf } from './passages';
import { relevance } from './relevance';
import { askTable } from './table-flow';
import { ordersArithmetic } from './table-request';

/** The relevance of a tool whose name has a word of the question. */
const IN_A_NAME = 2;

/** Looks for the question in the files' contents. Resolves with nothing when no passage has `least` of its words. */
export async function* searchContents(work: FileWork, least = 1): Flow<{ reply?: string } | undefined> {
  const { turn, documents, dialogue, view } = work;
  const { question } = turn.current;
  if (!documents.search) return undefined;
  const [part] = yield* run(turn, [
    callOf(turn, documents.search, { query: queryOf(question) }, { do: 'read', searched: least }),
  ]);
  const [best] = part ? passagesOf(part, question) : [];
  if (!best) return undefined;
  const file = view.shorten(best.path);
  dialogue.decision = { do: 'read', file };
  return { reply: isTable(file) ? yield* askTable(work, file) : undefined };
}

/**
 * A small model takes any tool called "search" for the place to look things up. So a question that names no tool's
 * subject goes to the documents first, and stays there if a passage has two of its words.
 */
export async function* searchBeforeTools(work: FileWork, tools: Tool[]): Flow<{ reply?: string } | undefined> {
  const { question } = work.turn.current;
  const best = Math.max(0, ...tools.map((tool) => relevance(question, tool)));
  if (best >= IN_A_NAME || !(isQuestion(question) || ordersArithmetic(question))) return undefined;
  return yield* searchContents(work, 2);
}
