import { msgOf } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { isObject } from '../../../src/shared/json';
import { Unreadable } from '../limits';
import type { Cell, Row } from '../sheets/sheet';

function cellOf(value: unknown): Cell | undefined {
  if (typeof value === 'number') return { text: String(value), stored: true };
  if (value === null || value === undefined) return undefined;
  const text = typeof value === 'string' ? value.trim() : JSON.stringify(value);
  return text ? { text } : undefined;
}

/** An array of objects as a header and a row for each, numbered from 1. A nested value stays JSON text. */
export function readJson(name: string, text: string): Row[] {
  let items: unknown;
  try {
    items = JSON.parse(text);
  } catch (error) {
    throw new Unreadable(
      name,
      msg('documents.notValidJson', { cause: msgOf(error) }),
      msg('documents.useReadDocument'),
    );
  }
  if (!Array.isArray(items) || !items.every(isObject))
    throw new Unreadable(name, msg('documents.notJsonArrayObjects'), msg('documents.useReadDocument'));
  const keys = [...new Set(items.flatMap((item) => Object.keys(item)))];
  const rows = items.map((item, at) => ({
    line: at + 1,
    cells: keys.map((key) => (Object.hasOwn(item, key) ? cellOf(item[key]) : undefined)),
  }));
  return [{ line: 0, cells: keys.map(cellOf) }, ...rows];
}
