import type { Attachment } from '../../shared/chat';
import { excerpt } from '../../shared/excerpt';
import { isTable } from '../../shared/file-types';
import { msg, type Msg } from '../../shared/i18n';
import { isSmall } from '../tool-mode';
import { LONG_CHARS } from '../tools/job-tools';
import type { Turn } from '../turn';
import { promptBudget, type Layout } from './fit';
import { estimate, estimateMessages } from './tokens';

/** A small model loses the answer in a long text, and on a CPU reads it slowly. */
export const SMALL_RESULT_CHARS = 2000;
const PASSAGE_SHARE = 0.6;
const CHARS_PER_TOKEN = 3;

/** The chat's attachments go in whole while they fit. Of the others, each question gets the passages that match it. */
export async function fitAttachments(turn: Turn, layout: Layout): Promise<void> {
  const { calibration, ports, input } = turn;
  const sizes = turn.exchanges
    .flatMap(({ attachments }) => attachments.filter(({ text, images }) => text !== '' && !images?.length))
    .map((attachment) => ({ attachment, tokens: calibration.scale(estimate(attachment.text)) }));
  if (sizes.length === 0) return;
  const { question } = turn.current;
  const fixed = estimateMessages(layout.head) + layout.schemaTokens + estimate(question);
  let room = promptBudget(turn.info.contextLength) - calibration.scale(fixed);
  const large: Attachment[] = [];
  for (const { attachment, tokens } of sizes.sort((a, b) => a.tokens - b.tokens)) {
    // The tools go through it better than a small model does in one reading, or any model through a long table.
    const isForTools =
      turn.workspace?.attached.size &&
      attachment.text.length > LONG_CHARS &&
      (isSmall(turn.info) || isTable(attachment.name));
    if (tokens <= room && !isForTools) room -= tokens;
    else large.push(attachment);
  }
  const chars = Math.min(isSmall(turn.info) ? SMALL_RESULT_CHARS : Infinity, room * PASSAGE_SHARE * CHARS_PER_TOKEN);
  const maxChars = Math.max(600, Math.floor(chars / large.length));
  const passages = (question ? large : []).map(async (attachment) => ({
    ...attachment,
    name: `${attachment.name} (only the passages that match)`,
    text:
      (await ports.passages?.({ text: attachment.text, query: question, maxChars }, input.signal)) ??
      excerpt(attachment.text, maxChars, { query: question }),
  }));
  const fresh = large.filter((attachment) => turn.current.attachments.includes(attachment));
  turn.excerpted = { large: new Set(large), passages: await Promise.all(passages) };
  for (const { name } of fresh)
    if (!(isTable(name) && turn.workspace?.attached.size)) turn.warnings.push(onlyPassagesOf(name));
}

export const onlyPassagesOf = (name: string): Msg => msg('engine.attachmentTooLong', { name });
