/** Holds an answer against what was read and done. */
import { noticeOf, textIn, type ToolPart } from '../../shared/chat';
import { msg, type Msg } from '../../shared/i18n';
import { stems } from '../../shared/text';
import { barePrompt, systemPrompt } from '../context/system-prompt';
import type { Decoder, Leave } from '../decoder';
import { otherTools } from '../tools/offer';
import { rankTools } from '../tools/rank';
import type { Turn } from '../turn';
import { unsupportedFacts } from './facts';
import { review, type Review } from './review';

export interface Objection {
  kind: 'unchanged' | 'changed' | 'not found' | 'facts';
  /** Told to the model, for its second try. */
  reason?: string;
  leave: Leave;
  /** Told to the user, when the second try is no better. */
  notice?: Msg;
}

const MAX_NAMED = 6;
const NOTHING_CHANGED = msg('engine.nothingChanged');

const resultOf = ({ status }: ToolPart): string => ('result' in status ? status.result : '');
const figuresIn = (text: string): string[] => stems(text).filter((stem) => /\d/.test(stem));

/** Everything that the model was given. Its own earlier answers count unless they came with a notice. */
function sourcesOf(turn: Turn, prompt = systemPrompt(turn)): string {
  const given = turn.exchanges.flatMap(({ question, attachments, parts, asides }, at, { length }) => [
    question,
    ...attachments.map(({ name, text }) => `${name}\n${text}`),
    ...asides.filter(({ sources, leads }) => sources || leads).map(({ text }) => text),
    ...parts.flatMap((part) =>
      part.type === 'tool' && part.status.state === 'done'
        ? [...part.label, resultOf(part), part.changes ? JSON.stringify(part.arguments) : '']
        : [],
    ),
    at < length - 1 && !parts.some(({ type }) => type === 'notice') ? textIn(parts) : '',
  ]);
  const servers = turn.toolbox.servers.flatMap(({ name, instructions = '' }) => [name, instructions]);
  return [prompt, ...servers, ...given].join('\n');
}

/** Whether the turn has anything to do with the tools. Small talk doesn't, and is spared the model's review. */
function touchesTools(turn: Turn): boolean {
  const { question, asides } = turn.current;
  return (
    turn.calls.length > 0 ||
    asides.some(({ sources }) => sources) ||
    !!turn.workspace?.matching(`${question} ${turn.answer}`).length ||
    rankTools(otherTools(turn), question).length > 0
  );
}

/** An answer that brings a figure out of the files, and none in from the request, reports and does not claim. */
function plainlyReports(turn: Turn): boolean {
  const { question, asides } = turn.current;
  const passages = asides.flatMap(({ sources = [] }) => sources.map(({ text }) => text));
  const read = new Set(figuresIn([...turn.calls.map(resultOf), ...passages].join(' ')));
  const [asked, given] = [new Set(figuresIn(question)), figuresIn(turn.answer)];
  return (
    given.some((one) => read.has(one) && !asked.has(one)) && !given.some((one) => asked.has(one) && !read.has(one))
  );
}

/** A figure may follow from the sums of the working, if their own figures stand. */
function unsourcedIn(turn: Turn): string[] {
  const sources = sourcesOf(turn);
  const unsourced = (text: string): string[] => unsupportedFacts(text, sources, turn.current.question);
  const despiteSums = turn.working ? unsourced(`${turn.working}\n${turn.answer}`) : undefined;
  return unsourced(turn.answer).filter((fact) => despiteSums?.includes(fact) ?? true);
}

const unsourcedNotice = (facts: string[]): Msg =>
  msg('engine.unsourcedFacts', { facts: facts.slice(0, MAX_NAMED).join(', ') });

/** In a text that is about to be saved. A letter has names of its own, so only figures and codes count. */
export function unsourcedFigures(turn: Turn, text: string): string[] {
  // It was written without the listing in view, whose counts and titles would bear out a small figure by chance.
  const sources = sourcesOf(turn, barePrompt(turn));
  return unsupportedFacts(text, sources, turn.current.question).filter((fact) => /\d/.test(fact));
}

export function warnOfUnsourced(turn: Turn, text: string): void {
  const facts = unsourcedFigures(turn, text);
  if (facts.length > 0) turn.emit(noticeOf(unsourcedNotice(facts)));
}

export async function objectionTo(turn: Turn, decoder: Decoder): Promise<Objection | undefined> {
  const { answer, calls, workspace, current } = turn;
  if (answer.trim() === '' || turn.isReport || decoder.mode === 'none') return undefined;
  const changes = calls.filter(({ changes }) => changes);
  const hasChanged = changes.some(({ status }) => status.state === 'done');
  if (
    !hasChanged &&
    (turn.meantToChange || changes.some((call) => workspace?.has(call) || call.status.state === 'denied'))
  )
    return { kind: 'unchanged', leave: 'answer', notice: NOTHING_CHANGED };

  // A small model invents an answer about files that it has not even looked for.
  const isWeak = decoder.mode === 'guided' && !!workspace;
  const concernsTools = isWeak || touchesTools(turn);
  const reports = plainlyReports(turn);
  const isDoubtful = changes.length === 0 && !turn.hasRemembered && concernsTools && (!reports || turn.thoughtOfChange);
  const hasRead =
    calls.some((call) => workspace?.has(call) || call.server === turn.fetcher?.server) ||
    current.attachments.some(({ text }) => text);
  const seesImages =
    turn.canSee &&
    (current.attachments.some(({ images }) => images?.length) || [...turn.images.values()].flat().length > 0);
  const mayBeAboutFiles = !seesImages && (hasRead || (!!workspace && concernsTools));
  const facts = mayBeAboutFiles ? unsourcedIn(turn) : [];
  // A small model takes a difference that it has worked out for a change, and a second working is worse than the first.
  const isWorkedOut = turn.working !== undefined;
  const questions: (keyof Review)[] = isDoubtful && !isWorkedOut ? ['says_cannot_find'] : [];
  if (isDoubtful && (!isWorkedOut || turn.thoughtOfChange)) questions.push('says_it_made_a_change');
  if (facts.length > 0 && !reports && !turn.isAboutFiles) questions.push('topic_is_general_knowledge');
  const verdict = await review(turn, decoder, questions);

  if (verdict.says_it_made_a_change) {
    const reason =
      'Your reply says that something was changed, but no tool changed anything. If the user asked for a change, make it now. If not, answer without that claim.';
    return { kind: 'changed', leave: 'any', reason, notice: NOTHING_CHANGED };
  }
  if (verdict.says_cannot_find && (calls.length === 0 || isWeak) && !turn.hasRetried('not found')) {
    const reason = `You do have tools${workspace ? " and the user's files" : ''}, and they work. Use them, or look somewhere that you have not looked yet. If that finds nothing, say so.`;
    return { kind: 'not found', leave: calls.length === 0 ? 'any' : 'look', reason };
  }
  if (facts.length === 0 || verdict.topic_is_general_knowledge) return undefined;
  if (isWorkedOut) return { kind: 'facts', leave: 'answer', notice: unsourcedNotice(facts) };
  const named = facts.slice(0, MAX_NAMED).join(', ');
  return {
    kind: 'facts',
    leave: hasChanged ? 'answer' : 'look',
    reason: `This is in no file that you have read: ${named}. Read the file that has it, or calculate it from the tables, or say that the files don't hold it.`,
    notice: unsourcedNotice(facts),
  };
}
