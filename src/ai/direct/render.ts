import type { ToolPart } from '../../shared/chat';
import { mapStrings, type JsonObject } from '../../shared/json';
import type { ModelMessage } from '../../shared/models';
import { clip } from '../../shared/text';
import { attachedText, outcomeOf, stepsOf, type Detail, type Exchange } from '../context/exchange';
import { READ_MORE } from '../tools/built-in';
import type { Turn } from '../turn';

export interface Style {
  /** With tools off, earlier calls are told in prose, so that the model doesn't imitate them. */
  calls: 'native' | 'json' | 'prose';
  /** Put before the current question. */
  preface: string;
}

export function imagesField(turn: Turn, images: (string[] | undefined)[]): { images?: string[] } {
  const all = images.flatMap((some) => some ?? []);
  return turn.canSee && all.length > 0 ? { images: all } : {};
}

function moreNote({ status }: ToolPart): string {
  if (!('whole' in status) || status.whole || !status.callId) return '';
  return `\n[This is only a part. For more, call ${READ_MORE.name} with {"result": "${status.callId.slice(0, 6)}"} and "from_line" or "search".]`;
}

export function renderExchange(
  turn: Turn,
  style: Style,
  exchange: Exchange,
  detail: Detail,
  isCurrent: boolean,
): ModelMessage[] {
  const content = (isCurrent ? style.preface : '') + attachedText(exchange, detail.attachmentChars) + exchange.question;
  const messages: ModelMessage[] = [
    {
      role: 'user',
      content,
      ...imagesField(
        turn,
        exchange.attachments.map(({ images }) => images),
      ),
    },
  ];
  const steps = stepsOf(exchange.parts);
  const newest = steps.findLast(({ calls }) => calls.length > 0);
  for (const step of steps) {
    const { text, calls } = step;
    const maxChars = step === newest ? detail.newestChars : detail.resultChars;
    const nameOf = (call: ToolPart): string => turn.names.of(call);
    const valuesOf = (call: ToolPart): JsonObject => mapStrings(call.arguments, (value) => clip(value, maxChars));
    const resultOf = (call: ToolPart): string =>
      outcomeOf(call, maxChars, exchange.question) + (style.calls === 'prose' ? '' : moreNote(call));
    const images = imagesField(
      turn,
      calls.map(({ id }) => turn.images.get(id)),
    );
    // Thinking goes back with its calls within the turn, as models that think are trained to see it.
    const thinking =
      isCurrent && step.thinking && turn.info.capabilities.includes('thinking')
        ? { thinking: clip(step.thinking, maxChars * 2) }
        : {};

    if (calls.length === 0) {
      if (!isCurrent && text) messages.push({ role: 'assistant', content: text });
    } else if (style.calls === 'native') {
      const made = calls.map((call) => ({ id: call.id, name: nameOf(call), arguments: valuesOf(call) }));
      messages.push({ role: 'assistant', content: text, ...thinking, calls: made });
      for (const call of calls)
        messages.push({ role: 'tool', content: resultOf(call), answers: { id: call.id, name: nameOf(call) } });
      // Most templates draw images only from user messages.
      if (images.images)
        messages.push({ role: 'user', content: 'These are the images from the tool results.', ...images });
    } else {
      const lines = calls.map((call) =>
        style.calls === 'json'
          ? JSON.stringify({ tool: nameOf(call), arguments: valuesOf(call) })
          : `I used ${call.name}.`,
      );
      messages.push({ role: 'assistant', content: [text.trim(), ...lines].filter(Boolean).join('\n'), ...thinking });
      messages.push({
        role: 'user',
        content: calls.map((call) => `Result of ${nameOf(call)}:\n${resultOf(call)}`).join('\n\n'),
        ...images,
      });
    }
  }
  return messages;
}
