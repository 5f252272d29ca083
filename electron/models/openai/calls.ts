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
  if (call?.name && name) {
    const otherId = id && call.id && id !== call.id;
    const unlabelled = index === undefined && !id;
    if (otherId || name !== call.name || ((unlabelled || text.trim() !== '') && isWhole(call))) call = undefined;
  }
  if (!call) calls.push((call = { index, name: '', text: '' }));
  call.id ??= id;
  call.name ||= name;
  call.text += text;
  call.extra ??= delta.extra_content ?? undefined;
}

export function isWhole({ text }: StreamedCall): boolean {
  return text.trimEnd().endsWith('}') && parseJson(text) !== undefined;
}
