import { isToolPart, textIn, type Attachment, type Message, type Part, type ToolPart } from '../../shared/chat';
import { excerpt } from '../../shared/excerpt';

/** A user's message with everything said in reply, across Retry and Continue. */
export interface Exchange {
  id: string;
  question: string;
  attachments: Attachment[];
  parts: Part[];
}

/** One reply of the model: what it thought and said, and the calls it made. */
export interface Step {
  thinking: string;
  text: string;
  calls: ToolPart[];
}

/** The most characters that a result or an attachment may take. */
export interface Detail {
  resultChars: number;
  /** For the results of the newest step. */
  newestChars: number;
  attachmentChars: number;
}

export function exchangesOf(messages: Message[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const { id, role, parts } of messages) {
    const current = exchanges.at(-1);
    if (role === 'user') {
      exchanges.push({
        id,
        question: textIn(parts),
        attachments: parts.filter((part) => part.type === 'attachment'),
        parts: [],
      });
    } else if (current) {
      // A reply that was retried had stopped in mid-sentence. Its calls did happen, so they stay.
      current.parts = [...current.parts.slice(0, current.parts.findLastIndex(isToolPart) + 1), ...parts];
    }
  }
  return exchanges;
}

export function stepsOf(parts: Part[]): Step[] {
  const steps: Step[] = [];
  for (const part of parts) {
    if (part.type === 'notice' || part.type === 'attachment') continue;
    let step = steps.at(-1);
    const lastCall = step?.calls.at(-1);
    if (!step || (lastCall && !(isToolPart(part) && part.step === lastCall.step)))
      steps.push((step = { thinking: '', text: '', calls: [] }));
    if (isToolPart(part)) step.calls.push(part);
    else step[part.type] += part.text;
  }
  return steps;
}

/** What came of a call, in words for the model. */
export function outcomeOf({ status }: ToolPart, maxChars: number, query: string): string {
  switch (status.state) {
    case 'done':
      return excerpt(status.result, maxChars, { query }) || '(empty)';
    case 'failed':
      return `Error: ${excerpt(status.result, maxChars, { query })}`;
    case 'invalid':
      return `Error: the call did not run. ${status.fault}`;
    case 'denied':
      return `The user denied this call, so it did not run.${status.reason ? ` Their reason: ${status.reason}` : ''} Do not try it again unless they ask.`;
    default:
      return 'The call was interrupted. It may or may not have taken effect.';
  }
}

export function attachedText({ attachments, question }: Exchange, maxChars: number): string {
  return attachments
    .map(({ name, text }) => `Attached, ${name}:\n${excerpt(text, maxChars, { query: question })}\n\n`)
    .join('');
}
