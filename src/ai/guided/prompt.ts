/**
 * The one conversation in which every guided decision and the answer are asked for. Each request only adds to the
 * one before, so the model's cache is never lost.
 */
import { hasOwnLabel, isToolPart, type ToolPart } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import type { ModelMessage } from '../../shared/models';
import type { Profile } from '../../shared/profile';
import { baseName, clip, stems } from '../../shared/text';
import { attachedText, outcomeOf, stepsOf, type Detail, type Exchange } from '../context/exchange';
import { CHAT } from './actions';
import { isQuestion } from './flow';
import { passagesOf } from './passages';

const user = (content: string): ModelMessage => ({ role: 'user', content });
const assistant = (reply: JsonObject | string): ModelMessage => ({
  role: 'assistant',
  content: typeof reply === 'string' ? reply : JSON.stringify(reply),
});

/** A longer request is not repeated: the model would have to read it twice. */
const REPEATED_CHARS = 300;
const again = (request: string): string => (request.length <= REPEATED_CHARS ? request : 'the request above');

/** What the app says to ask for each kind of reply. */
export const CUES = {
  answer: (request: string): string => `Reply in words: ${again(request)}`,
  slots: (slots: string[], request: string): string =>
    `Give ${slots.map((slot) => `"${slot}"`).join(' and ')} for: ${again(request)}`,
  arguments: (tool: string, parameters: string, request: string): string =>
    `${tool} takes:\n${parameters}\nGive the arguments for: ${again(request)}`,
  report: (request: string): string => `Say in words what the result shows. The request was: ${again(request)}`,
  next: 'Next action?',
};

const said = (file: string, text: string): string => `${file} says:\n${text.trimEnd()}\n\n`;

function fileExamples({ exampleFiles, examples }: Profile): ModelMessage[] {
  const messages = examples.flatMap(({ ask, decision, says, then }) => {
    if (then === undefined) return [user(ask), assistant(decision)];
    const cue = typeof then === 'string' ? CUES.answer(ask) : CUES.slots(Object.keys(then), ask);
    return [user(ask), assistant(decision), user((says ? said(decision.file ?? '', says) : '') + cue), assistant(then)];
  });
  return messages.with(0, user(`Files: ${exampleFiles.join(', ')}\n\n${messages[0]?.content}`));
}

/** About tools that no server has, so that they teach the form and nothing else. */
function toolExamples(): ModelMessage[] {
  const ask = 'Turn 40 euros into yen, in cash';
  const parameters = [
    'amount (number)',
    'to (string)',
    'date (string, or null if not given)',
    'form (string, or null if not given)',
  ];
  return [
    user(
      `Tools:\n- search_contacts: Search the stored contacts.\n- convert_euros: Convert to another currency.\n- save_contact: Store a new contact.\n\n${ask}`,
    ),
    assistant({ do: 'convert_euros' }),
    user(CUES.arguments('convert_euros', parameters.map((line) => `- ${line}`).join('\n'), ask)),
    assistant({ amount: 40, to: 'yen', date: null, form: 'cash' }),
    user(`Result of convert_euros:\n{"value":6520}\n\n${CUES.report(ask)}`),
    assistant('40 euros is 6520 yen.'),
    user('Which ocean is the deepest?'),
    assistant({ do: CHAT }),
    user(CUES.answer('Which ocean is the deepest?')),
    assistant('The Pacific is the deepest.'),
    user('Keep in mind that Emil sings'),
    assistant({ do: 'save_contact' }),
    user('Tell me about Nadia'),
    assistant({ do: 'search_contacts' }),
    user(`Result of search_contacts:\nNadia, baker\n\n${CUES.next}`),
    assistant({ do: CHAT }),
  ];
}

/** The same for every message, given the servers. `known` is what varies, and comes last. */
export function headOf(
  profile: Profile | undefined,
  hasTools: boolean,
  known: string[],
  instructions = '',
): ModelMessage[] {
  const actions = (profile?.actions ?? []).map(({ verbs: [name] }) => name);
  const system = [
    `You choose one action${hasTools ? ' or tool' : ''} for the user's request, as JSON.`,
    ...(profile ? [`For files: ${actions.join(', ')}`] : []),
    `${CHAT}: ${hasTools ? 'no listed tool does what is asked' : 'small talk or general knowledge'}`,
    ...(instructions.trim() ? [`When you reply in words: ${instructions.trim()}`] : []),
  ].join('\n');
  return [
    { role: 'system', content: system },
    ...(hasTools ? toolExamples() : []),
    ...(profile ? fileExamples(profile) : []),
    user(known.join('\n\n')),
  ];
}

/** Among many lines that look alike, a small model reads off the first. So the one that the question is about is repeated. */
function pointAt(text: string, question: string): string {
  const lines = text.trimEnd().split('\n');
  const asked = new Set(stems(question).filter((stem) => stem.length > 3));
  const hits = lines.map((line) => new Set(stems(line).filter((stem) => asked.has(stem))).size);
  const [best, ...ties] = lines.filter((_, index) => hits[index] && hits[index] === Math.max(...hits));
  return best && ties.length === 0 && lines.length > 3 && best !== lines[0]
    ? `The closest line: ${best.trim()}\n\n`
    : '';
}

function resultOf(call: ToolPart, maxChars: number, question: string): string {
  const outcome = outcomeOf(call, maxChars, question);
  const { file, loaded, searched, described } = call.decision ?? {};
  if (described) return '';
  if (searched)
    return passagesOf(call, question)
      .map((source) => said(source.file, source.text ?? ''))
      .join('');
  return loaded && call.status.state === 'done'
    ? said(String(file), outcome) + pointAt(outcome, question.replace(baseName(String(file)), ''))
    : `Result of ${call.name}:\n${outcome}\n\n`;
}

/** After an order to a tool, the result has to be asked for, or the model just repeats the order. */
export function answerCue({ question, parts }: Exchange): string {
  const last = parts.findLast(isToolPart);
  return last && !hasOwnLabel(last) && !isQuestion(question) ? CUES.report(question) : CUES.answer(question);
}

/** Where the current exchange stands. */
export interface Position {
  /** In place of the question, when only a part of it is being decided. */
  request?: string;
  /** Tools that were picked for this question. */
  preface?: string;
  decision?: JsonObject;
  cue?: string;
}

export function renderGuided(exchange: Exchange, detail: Detail, position?: Position): ModelMessage[] {
  const { question } = exchange;
  const steps = stepsOf(exchange.parts);
  const calls = steps.flatMap((step) => step.calls);
  const opening = user(
    (position?.preface ?? '') + attachedText(exchange, detail.attachmentChars) + (position?.request ?? question),
  );
  if (position && position.cue === undefined) return [opening];
  const first = calls.find(({ decision }) => !decision?.searched) ?? calls[0];
  const { loaded, searched, described, ...made } = first?.decision ?? { do: first?.name ?? CHAT };
  const results = calls
    .map((call) => resultOf(call, Math.min(detail.resultChars * 4, detail.newestChars), question))
    .join('');
  const asked = [
    opening,
    assistant(position?.decision ?? made),
    user(results + (position?.cue ?? answerCue(exchange))),
  ];
  return position ? asked : [...asked, assistant(clip(steps.at(-1)?.text ?? '', 4000) || '…')];
}
