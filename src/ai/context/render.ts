/** An exchange as messages. The same exchange always gives the same ones, and a longer one only adds to them. */
import type { Aside, ToolPart } from '../../shared/chat';
import { isTable } from '../../shared/file-types';
import { mapStrings, type JsonObject } from '../../shared/json';
import type { ModelMessage } from '../../shared/models';
import { clip } from '../../shared/text';
import { READ_MORE } from '../tools/built-in';
import { referenceTo } from '../tools/references';
import type { Turn } from '../turn';
import { attachedText, BRIEF_CHARS, outcomeOf, stepsOf, type Detail, type Exchange, type Step } from './exchange';
import { asRecords } from './records';

/** How calls are written. In `prose` and `guided` they are told in words, so that the model doesn't imitate them. */
export type Style = 'native' | 'json' | 'guided' | 'prose';

/** Many templates refuse a conversation whose roles don't alternate. */
export function append(messages: ModelMessage[], message: ModelMessage): void {
  const last = messages.at(-1);
  const joins =
    (last?.role === message.role && message.role !== 'tool') ||
    (last?.role === 'tool' && message.role === 'user' && !message.images);
  if (!last || !joins) return void messages.push(message);
  const images = [...(last.images ?? []), ...(message.images ?? [])];
  messages[messages.length - 1] = {
    ...message,
    ...last,
    content: [last.content, message.content].filter(Boolean).join('\n\n'),
    ...(images.length > 0 && { images }),
  };
}

function imagesField(turn: Turn, images: (string[] | undefined)[]): { images?: string[] } {
  const all = images.flatMap((some) => some ?? []);
  return turn.canSee && all.length > 0 ? { images: all } : {};
}

function moreNote(call: ToolPart, style: Style): string {
  const { status } = call;
  if (call.product && status.state === 'done' && (style === 'native' || style === 'json'))
    return `\n[The user is shown all of this, so don't repeat it. To put it into a document, write ${referenceTo(call)} there.]`;
  if (!('whole' in status) || status.whole || !status.callId) return '';
  if (style === 'prose' || style === 'guided') return '\n[This is only a part.]';
  return `\n[This is only a part. For more, call ${READ_MORE.name} with {"result": "${status.callId.slice(0, 6)}"} and "from_line" or "search".]`;
}

interface View {
  style: Style;
  question: string;
  /** The most characters that a call's values and result may take. */
  charsFor(call: ToolPart): number;
  /** The calls came from an aside, which stands for them. */
  planned: boolean;
  withThinking: boolean;
}

function callMessages(turn: Turn, { text, calls, thinking }: Step, view: View): ModelMessage[] {
  const { style, charsFor } = view;
  const nameOf = (call: ToolPart): string => turn.names.of(call);
  const valuesOf = (call: ToolPart): JsonObject => mapStrings(call.arguments, (value) => clip(value, charsFor(call)));
  const resultOf = (call: ToolPart): string => {
    const outcome = outcomeOf(call, charsFor(call), view.question) + moreNote(call, style);
    const readsTable = turn.workspace?.roleOf(call) === 'read-text' && isTable(String(call.arguments.path));
    // A model that is to change a row has to see it as it is written.
    return view.planned && readsTable && call.decision?.changes_something === false ? asRecords(outcome) : outcome;
  };
  const images = imagesField(
    turn,
    calls.map(({ id }) => turn.images.get(id)),
  );
  const inWords = view.planned || style === 'prose' || style === 'guided';
  const headOf = (call: ToolPart): string =>
    inWords ? `[${call.label[call.status.state === 'done' ? 1 : 0]}]` : `Result of ${nameOf(call)}:`;
  const results: ModelMessage = {
    role: 'user',
    content: calls.map((call) => `${headOf(call)}\n${resultOf(call).trimEnd()}`).join('\n\n'),
    ...images,
  };
  if (view.planned) return [results];
  const thought = view.withThinking && thinking ? { thinking: clip(thinking, charsFor(calls[0] as ToolPart) * 2) } : {};
  if (style !== 'native') {
    const lines = calls.map((call) =>
      inWords ? `I used ${call.name}.` : JSON.stringify({ tool: nameOf(call), arguments: valuesOf(call) }),
    );
    return [{ role: 'assistant', content: [text.trim(), ...lines].filter(Boolean).join('\n'), ...thought }, results];
  }
  const made = calls.map((call) => ({ id: call.id, name: nameOf(call), arguments: valuesOf(call) }));
  return [
    { role: 'assistant', content: text, ...thought, calls: made },
    ...calls.map((call): ModelMessage => ({
      role: 'tool',
      content: resultOf(call),
      answers: { id: call.id, name: nameOf(call) },
    })),
    // Most templates draw images only from user messages.
    ...(images.images
      ? [{ role: 'user' as const, content: 'These are the images from the tool results.', ...images }]
      : []),
  ];
}

export function renderExchange(
  turn: Turn,
  style: Style,
  exchange: Exchange,
  detail: Detail,
  isCurrent: boolean,
): ModelMessage[] {
  const isShown = ({ role, guided }: Aside): boolean =>
    role !== 'system' && !detail.bare && (!guided || isCurrent || style === 'guided');
  const asides = exchange.asides.filter(isShown);
  const textOf = ({ text, sources }: Aside): string => (sources ? clip(text, detail.newestChars) : text);
  const lead = asides.filter(({ leads }) => leads).map((aside) => `${textOf(aside)}\n\n`);
  const messages: ModelMessage[] = [
    {
      role: 'user',
      content: lead.join('') + attachedText(exchange, detail.attachmentChars) + exchange.question,
      ...imagesField(
        turn,
        exchange.attachments.map(({ images }) => images),
      ),
    },
  ];
  const steps = stepsOf({ parts: exchange.parts, asides: asides.filter(({ leads }) => !leads) });
  const newest = steps.findLast((step) => 'calls' in step && step.calls.length > 0);
  const noted = new Set(asides.flatMap(({ replaces = [] }) => replaces));
  for (const step of steps) {
    if (!('calls' in step)) append(messages, { role: step.role, content: textOf(step) });
    else if (step.calls.length > 0) {
      const view: View = {
        style,
        question: exchange.question,
        charsFor: ({ id }) => (noted.has(id) ? BRIEF_CHARS : step === newest ? detail.newestChars : detail.resultChars),
        planned: step.calls.some(({ decision }) => decision) && asides.some(({ guided }) => guided),
        // Thinking goes back with its calls within the turn, as models that think are trained to see it.
        withThinking: isCurrent && turn.info.capabilities.includes('thinking'),
      };
      for (const message of callMessages(turn, step, view)) append(messages, message);
    } else if (step.text) append(messages, { role: 'assistant', content: step.text });
  }
  if (!isCurrent && messages.at(-1)?.role !== 'assistant')
    messages.push({ role: 'assistant', content: '(No answer.)' });
  return messages;
}
