import type { Attachment, Message } from '../../shared/chat';
import { isTable } from '../../shared/file-types';
import { LONG_CHARS, MANY_FILES } from '../tools/job-tools';

/** The chat's attachments, if any needs the tools: a table, a long text, or one of many. Of two with one name, the later. */
export function attachedIn(history: Message[]): Attachment[] {
  const all = history.flatMap(({ parts }) =>
    parts.filter((part): part is Attachment => part.type === 'attachment' && !!part.text),
  );
  const needsTools =
    all.length >= MANY_FILES || all.some(({ name, text }) => isTable(name) || text.length > LONG_CHARS);
  return needsTools ? [...new Map(all.map((one) => [one.name, one])).values()] : [];
}
