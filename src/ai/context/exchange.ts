import {
  isToolPart,
  textIn,
  type Aside,
  type Attachment,
  type Message,
  type Part,
  type ToolPart,
} from '../../shared/chat';
import { excerpt } from '../../shared/excerpt';

/** A user's message with everything said in reply, across Retry and Continue. */
export interface Exchange {
  id: string;
  question: string;
  attachments: Attachment[];
  parts: Part[];
  /** Each with the number of parts that came before it. */
  asides: (Aside & { at: number })[];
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
  /** The asides are left out. */
  bare?: boolean;
}

/** What is left of a result that has no room. */
export const BRIEF_CHARS = 240;

export function exchangesOf(messages: Message[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const { id, role, parts, asides = [] } of messages) {
    const current = exchanges.at(-1);
    if (role === 'user') {
      exchanges.push({
        id,
        question: textIn(parts),
        attachments: parts.filter((part) => part.type === 'attachment'),
        parts: [],
        asides: [],
      });
    } else if (current) {
      // A reply that was retried had stopped in mid-sentence. Its calls did happen, so they stay.
      const kept = current.parts.findLastIndex(isToolPart) + 1;
      current.parts = [...current.parts.slice(0, kept), ...parts];
      current.asides = [
        ...current.asides.filter(({ at, leads, replaces }) => at < kept || leads || replaces),
        ...asides.map((aside) => ({ ...aside, at: aside.at + kept })),
      ];
    }
  }
  return exchanges;
}

/** The replies and the asides between them, in order. */
export function stepsOf({ parts, asides }: Pick<Exchange, 'parts' | 'asides'>): (Step | Aside)[] {
  const steps: (Step | Aside)[] = [];
  for (const [index, part] of parts.entries()) {
    steps.push(...asides.filter(({ at }) => at === index));
    if (part.type === 'notice' || part.type === 'attachment') continue;
    const last = steps.at(-1);
    let step = last && 'calls' in last ? last : undefined;
    const lastCall = step?.calls.at(-1);
    if (!step || (lastCall && !(isToolPart(part) && part.step === lastCall.step)))
      steps.push((step = { thinking: '', text: '', calls: [] }));
    if (isToolPart(part)) step.calls.push(part);
    else step[part.type] += part.text;
  }
  return [...steps, ...asides.filter(({ at }) => at >= parts.length)];
}

/** What came of a call, in words for the model. */
export function outcomeOf({ status }: ToolPart, maxChars: number, query: string): string {
  switch (status.state) {
    case 'done':
      return (
        excerpt(status.result, maxChars, { query }) || '(The result is empty. Try another way once, or tell the user.)'
      );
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
