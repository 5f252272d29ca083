/** What a result's structured data adds to its blocks. Servers often send the same thing both ways. */
import { canonical, isObject } from './json';

function parsed(text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch {
    return [];
  }
}

/** A value, and what it wraps if it is an object with one field. */
function unwrapped(value: unknown): unknown[] {
  const fields = isObject(value) ? Object.values(value) : [];
  return fields.length === 1 ? [value, ...unwrapped(fields[0])] : [value];
}

/** The text itself, and the JSON that it is or that stands in it after a sentence or in a fence. */
function valuesIn(text: string): unknown[] {
  const spans = ['{}', '[]'].map(([open = '', close = '']) =>
    text.slice(text.indexOf(open), text.lastIndexOf(close) + 1),
  );
  return [text, ...[...new Set([text, ...spans])].flatMap(parsed).flatMap(unwrapped)];
}

/** Undefined when the texts and the base64 `payloads` of the blocks hold all of it. */
export function addedBy(structured: unknown, texts: string[], payloads: string[]): unknown {
  const copies = new Set([...texts, texts.join('\n'), ...payloads].map((text) => text.trim()).filter(Boolean));
  const told = new Set(texts.flatMap(valuesIn).map(canonical));
  const isCopy = (value: unknown): boolean => typeof value === 'string' && copies.has(value.trim());
  const isBlock = (value: unknown): boolean =>
    isObject(value) && 'type' in value && [value, value.resource].some(holdsCopy);
  const holdsCopy = (block: unknown): boolean => isObject(block) && [block.text, block.data, block.blob].some(isCopy);
  const isTold = (value: unknown): boolean =>
    unwrapped(value).some(
      (inner) =>
        isCopy(inner) ||
        told.has(canonical(inner)) ||
        (Array.isArray(inner) && inner.length > 0 && inner.every((item) => isBlock(item) || isTold(item))),
    );
  if (isTold(structured)) return undefined;
  if (!isObject(structured)) return structured;
  const fields = Object.entries(structured).filter(([, value]) => !isCopy(value));
  return fields.length > 0 || copies.size === 0 ? Object.fromEntries(fields) : undefined;
}
