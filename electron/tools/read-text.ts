import { readFile, stat } from 'node:fs/promises';
import { isBinaryName } from '../../src/shared/changes';
import { msg } from '../../src/shared/i18n';
import type { JsonObject } from '../../src/shared/json';
import { errorResult, textResult } from '../../src/shared/own-results';
import { textOf, type ToolResult } from '../../src/shared/tools';
import { Bounds } from '../folders/bounds';
import { MAX_TEXT_BYTES } from '../changes/plan-text';
import { isBinary } from '../changes/text-format';
import { decodeText } from '../system/text';

/** The filesystem server takes every file for plain UTF-8. This answers for those that are not, and only for those. */
async function readOne(values: JsonObject, folders: string[]): Promise<ToolResult | undefined> {
  const bounds = Bounds.of(folders);
  const path = bounds.reached(String(values.path));
  const state = path && (await stat(path).catch(() => undefined));
  if (!path || !state || !state.isFile()) return undefined;
  const notText = errorResult(msg('tools.notPlainText', { name: bounds.short(path) }));
  if (isBinaryName(path)) return notText;
  const bytes = state.size > MAX_TEXT_BYTES ? undefined : await readFile(path).catch(() => undefined);
  if (!bytes) return undefined;
  if (isBinary(bytes)) return notText;
  const text = decodeText(bytes);
  if (Buffer.from(text).equals(bytes)) return undefined;
  const { head, tail } = values as { head?: number; tail?: number };
  if (!head && !tail) return textResult(text);
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  return textResult((tail ? lines.slice(-tail) : lines.slice(0, head)).join('\n'));
}

/** Of several files, the server's own answer is used unless one of them is unusual. */
export async function readUnusualText(
  values: JsonObject,
  folders: string[],
  byServer: (values: JsonObject) => Promise<ToolResult>,
): Promise<ToolResult> {
  if (!Array.isArray(values.paths)) return (await readOne(values, folders)) ?? byServer(values);
  const paths = values.paths as string[];
  const own = await Promise.all(paths.map((path) => readOne({ path }, folders)));
  if (!own.some(Boolean)) return byServer(values);
  const texts = own.map(async (result, index) =>
    result
      ? `${paths[index]}:${result.isError ? ' Error - ' : '\n'}${textOf(result, { verbatim: true })}\n`
      : textOf(await byServer({ paths: [paths[index]] }), { verbatim: true }),
  );
  return textResult((await Promise.all(texts)).join('\n---\n'));
}
