import { parseJson } from './errors';

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: unknown;
}

export interface StreamedCall {
  index?: number;
  id?: string;
  name: string;
  /** The arguments, as they were written. */
  text: string;
  extra?: unknown;
  /** The name came again after the whole call. Only more arguments show that it began another. */
  nextName?: string;
}

/**
 * Adds a piece of a streamed call. OpenAI numbers the pieces and names a call once. Others leave out the number or the
 * id, number every call 0, or repeat the name in each piece.
 */
export function addDelta(calls: StreamedCall[], delta: CallDelta): void {
  const index = delta.index ?? undefined;
  const id = delta.id || undefined;
  const name = delta.function?.name ?? '';
  const written = delta.function?.arguments ?? '';
  const text = typeof written === 'string' ? written : JSON.stringify(written);

  const numbered = calls.filter((other) => index === undefined || other.index === index);
  let call = numbered.findLast((other) => id && other.id === id) ?? numbered.at(-1);
  const named = name || call?.nextName;
  if (call?.name && named) {
    const isAnother = (id && call.id && id !== call.id) || named !== call.name;
    if (isAnother || (text.trim() !== '' && isWhole(call))) call = undefined;
    else if (isWhole(call)) call.nextName = named;
  }
  if (!call) calls.push((call = { index, name: named ?? '', text: '' }));
  call.id ??= id;
  call.name ||= name;
  call.text += text;
  call.extra ??= delta.extra_content ?? undefined;
}

export function isWhole({ text }: StreamedCall): boolean {
  return text.trimEnd().endsWith('}') && parseJson(text) !== undefined;
}
