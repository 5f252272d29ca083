import { baseName, words } from '../../shared/text';
import { CHAT, slotsOf } from './actions';
import { makeChange } from './file-changes';
import { NO_PLAN } from './file-plans';
import { lookUp } from './file-questions';
import { withoutNames } from './file-slots';
import type { FileWork } from './file-work';
import { asksForChange, isQuestion, weightOf, type Flow, type Weights } from './flow';
import type { FolderView } from './folder-view';
import { isAboutMany } from './plan-request';
import { ordersArithmetic } from './table-request';

const MAX_CHANGES = 5;
/** After a change, or when the request began as a question, the model must be this sure of another. */
const SURE = 0.6;
const LIKELY = 0.1;

/** What the request says after the last of these paths. */
function restAfter(view: FolderView, request: string, used: string[]): string {
  const names = used.map((path) => baseName(path).toLowerCase());
  const last = view.mentions(request).findLast(({ written }) => names.includes(baseName(written).toLowerCase()));
  return last ? request.slice(last.end).replace(/^[\s"”'’`.,;]+/, '') : '';
}

/**
 * Handles a request about files, a part at a time. Whether a part asks for a change is decided from the user's words
 * alone, before any file's text can sway it.
 */
export async function* fileFlow(work: FileWork, first: Weights, refresh: () => Promise<FolderView>): Flow {
  const { turn, dialogue, actions } = work;
  const verbs = (changes: boolean): string[] =>
    actions.filter((action) => action.changes === changes).flatMap((action) => action.verbs);
  const isChange = (request: string, weights: Weights, least = 0): boolean => {
    if (ordersArithmetic(request)) return false;
    const [changing, looking] = [weightOf(weights, verbs(true)), weightOf(weights, verbs(false))];
    if (changing >= least && asksForChange(request, changing, looking + weightOf(weights, [CHAT]))) return true;
    // The weakest models say "chat" to everything. That is set aside for what is plainly an order about a file.
    const mentions = work.view.mentions(request);
    if (isQuestion(request) || mentions.length === 0) return false;
    const said = words(withoutNames(request, mentions));
    if (said.slice(0, 2).some((word) => verbs(true).includes(word)) && changing > looking) return true;
    // A new file harms nothing, so it takes less.
    const creating = actions
      .filter((action) => slotsOf(action, 'new-file').length > 0)
      .flatMap((action) => action.verbs);
    const needed = said.some((word) => creating.includes(word))
      ? Math.max(LIKELY, looking)
      : Math.max(LIKELY, looking) * 2;
    return mentions.some(({ entries }) => entries.length === 0) && weightOf(weights, creating) > needed;
  };
  const voteOn = async (request: string): Promise<Weights | undefined> => {
    const weights = await dialogue.vote({ request }, [...verbs(false), ...verbs(true), CHAT]);
    return isChange(request, weights, SURE) ? weights : undefined;
  };
  let request = turn.current.question;
  let weights: Weights | undefined = first;

  if (!isChange(request, first)) {
    const firstFile = work.view.mentions(request).find(({ entries }) => entries[0]?.kind === 'file');
    const rest = firstFile ? restAfter(work.view, request, [firstFile.written]) : '';
    weights = words(rest).length > 3 && !isQuestion(request) ? await voteOn(rest) : undefined;
    if (!weights || !firstFile) {
      // Asked to answer, the model would say that it had done it.
      if (isAboutMany(request, work.view)) return dialogue.say(NO_PLAN);
      const reply = yield* lookUp(work, first);
      return reply ? dialogue.say(reply) : dialogue.answer();
    }
    yield* work.load(firstFile.entries.slice(0, 1).map(({ path }) => path));
    request = rest;
  }

  const replies: string[] = [];
  while (weights && replies.length < MAX_CHANGES) {
    const outcome = yield* makeChange(work, request, weights);
    if (!outcome) break;
    replies.push(outcome.reply);
    if (!outcome.used) break;
    work.view = await refresh();
    request = restAfter(work.view, request, outcome.used);
    const namesMore = work.view.mentions(request).some(({ entries }) => entries[0]?.kind !== 'folder');
    weights = namesMore ? await voteOn(request) : undefined;
  }
  if (replies.length > 0) return dialogue.say(...replies);
  if (isAboutMany(request, work.view)) return dialogue.say(NO_PLAN);
  turn.warnings.push('No file was changed. To change one, give its name.');
  await dialogue.answer();
}
