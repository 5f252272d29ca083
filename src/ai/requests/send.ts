/** Sending one request: fit it to the window, stream it, learn from it. */
import { noticeOf } from '../../shared/chat';
import { hasCode } from '../../shared/errors';
import { msg, msgIn } from '../../shared/i18n';
import type { ChatChunk, ChatRequest, ModelCall } from '../../shared/models';
import { ReplyParser, type Attempt, type Piece, type Vocabulary } from '../calls/reply-parser';
import type { Exchange } from '../context/exchange';
import { fit, type Layout } from '../context/fit';
import { tightened } from '../context/tight-json';
import { estimateMessages, estimateTools } from '../context/tokens';
import type { Turn } from '../turn';
import { isLooping } from './looping';

/** Called again after an overflow, when it may offer fewer tools. */
export type Build = () => { layout: Layout; exchanges?: Exchange[] } & Omit<ChatRequest, 'model' | 'messages'>;

const MAX_OVERFLOWS = 3;

/**
 * Resolves with whether the reply was cut off, by a length limit or because it went round in circles.
 * It ends early when `onChunk` returns true.
 */
export async function send(turn: Turn, build: Build, onChunk: (chunk: ChatChunk) => boolean | void): Promise<boolean> {
  for (let overflows = 0; ; overflows++) {
    const { layout, exchanges, ...options } = build();
    const { messages: fitted, usage, shrunk } = fit(layout, exchanges ?? turn.exchanges, turn.window);
    const messages = turn.info.splitsMarks ? fitted.map(tightened) : fitted;
    if (shrunk.earlier) turn.warnOnce(msg('engine.earlierResultsShrunk'));
    if (shrunk.current) turn.warnings.push(msg('engine.resultsShrunk'));
    const estimated = estimateMessages(messages) + estimateTools(options.tools);
    if (!exchanges) turn.emit({ type: 'context', usage });
    const started = performance.now();
    let raw = '';
    let firstTokenMs: number | undefined;
    let end: Extract<ChatChunk, { type: 'end' }> | undefined;
    try {
      for await (const chunk of turn.ports.model.chat(
        { model: turn.input.model, messages, ...options },
        turn.input.signal,
      )) {
        turn.input.signal.throwIfAborted();
        if (chunk.type === 'sent') turn.trace({ kind: 'request', url: chunk.url, body: chunk.body });
        else if (chunk.type === 'warning') turn.warnings.push(msgIn(chunk, 'message'));
        else if (chunk.type === 'wait') turn.emit(noticeOf(msgIn(chunk, 'message')));
        else if (chunk.type === 'end') end = chunk;
        else {
          firstTokenMs ??= performance.now() - started;
          raw += chunk.type === 'call' ? JSON.stringify(chunk.call) : chunk.text;
          if (onChunk(chunk) === true) return false;
          if (options.temperature === 0 && chunk.type === 'text' && isLooping(raw)) return true;
        }
      }
      if (end?.promptTokens && !messages.some((message) => message.images))
        turn.calibration.learn(estimated, end.promptTokens);
      if (end?.replyTokens && end.replyMs && !options.format)
        turn.emit({ type: 'speed', tokens: end.replyTokens, ms: end.replyMs });
      return end?.cutOff ?? false;
    } catch (error) {
      if (!hasCode(error, 'context-overflow') || raw !== '' || overflows === MAX_OVERFLOWS) throw error;
      turn.calibration.overflowed(estimated, usage.limit);
      turn.trace({ kind: 'note', text: 'The request overflowed the window. Shrinking it and trying again.' });
    } finally {
      turn.trace({
        kind: 'reply',
        raw,
        ms: performance.now() - started,
        firstTokenMs,
        promptTokens: end?.promptTokens,
        replyTokens: end?.replyTokens,
      });
    }
  }
}

export interface Reply {
  attempts: Attempt[];
  hasText: boolean;
  cutOff: boolean;
}

export interface Reading {
  /** The tools whose calls are taken out of the reply. */
  vocabulary?: Vocabulary;
  /** From where a reply has this, which starts with a brace, it is not shown. */
  withholdFrom?: RegExp;
}

const OPENING_CHARS = 12;

/** Streams a reply to the user, keeping back the calls in it. */
export async function streamReply(turn: Turn, build: Build, { vocabulary, withholdFrom }: Reading): Promise<Reply> {
  const parser = new ReplyParser(vocabulary);
  const native: ModelCall[] = [];
  let hasText = false;
  const show = (pieces: Piece[]): void => {
    for (const piece of pieces) {
      if (piece.type === 'rethink' && hasText) turn.emit(piece);
      if (piece.type === 'rethink') hasText = false;
      else if (piece.type === 'thinking') turn.emit(piece);
      else if (hasText || piece.text.trim() !== '') {
        turn.emit(hasText ? piece : { type: 'text', text: piece.text.trimStart() });
        hasText = true;
      }
    }
  };
  let held = '';
  const take = (text: string, final = false): void => {
    held += text;
    const [found, brace] = withholdFrom ? [held.search(withholdFrom), held.lastIndexOf('{')] : [-1, -1];
    const mayMatch = !final && brace >= 0 && held.length - brace < OPENING_CHARS;
    const end = found >= 0 ? found : mayMatch ? brace : held.length;
    if (end > 0) show(parser.push(held.slice(0, end)));
    held = held.slice(end);
  };
  let cutOff: boolean;
  try {
    cutOff = await send(turn, build, (chunk) => {
      if (chunk.type === 'text') take(chunk.text);
      else if (chunk.type === 'thinking') turn.emit(chunk);
      else if (chunk.type === 'call') native.push(chunk.call);
    });
  } catch (error) {
    // Text that was held back belongs to the partial reply. Its calls don't run.
    show(parser.end(true).pieces);
    throw error;
  }
  take('', true);
  const { pieces, attempts } = parser.end(cutOff);
  show(pieces);
  // Some templates echo a call in the text as well, which must not make it run twice.
  const written = attempts.filter(
    (attempt) => !('call' in attempt) || !native.some(({ name }) => name === attempt.call.name),
  );
  return {
    attempts: vocabulary ? [...native.map((call) => ({ dialect: 'native', call })), ...written] : [],
    hasText,
    cutOff,
  };
}

/** Has the model read a prompt into its cache. */
export async function prefill(turn: Turn, build: Build): Promise<void> {
  await send(
    turn,
    () => ({ ...build(), maxTokens: 1 }),
    () => undefined,
  );
}
