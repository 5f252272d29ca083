/** What writing or editing a Word, Excel or PDF file would do. */
import { readFile } from 'node:fs/promises';
import { isBinaryName } from '../../src/shared/changes';
import { msgOf } from '../../src/shared/errors';
import { isDocument } from '../../src/shared/file-types';
import { msg } from '../../src/shared/i18n';
import { formatBytes } from '../../src/shared/text';
import type { DocumentEdits } from '../documents/editing';
import type { DocumentReader } from '../documents/reader';
import { Refusal } from '../folders/refusal';
import { entryAt } from '../system/files';
import type { Bounds } from '../folders/bounds';
import { MAX_TEXT_BYTES, sizeToReplace } from './plan-text';
import type { Step } from './step';

type Write = Extract<Step, { kind: 'write' }>;

const refuse = (error: unknown): never => {
  throw new Refusal(msgOf(error));
};

/** A document is shown as what it reads like, and a picture by its size. */
export async function withTexts(documents: DocumentReader, step: Write): Promise<Write> {
  const { path, before, after } = step;
  if (!isBinaryName(path) && !/\.svg$/i.test(path)) return step;
  const textOf = async (bytes?: Buffer): Promise<string> => {
    if (!bytes) return '';
    const size = `(${formatBytes(bytes.length)})`;
    return `${isDocument(path) ? await documents.extract(path, bytes, undefined, { recognise: 'known' }).catch(() => size) : size}\n`;
  };
  return { ...step, texts: [await textOf(before), await textOf(after)] };
}

async function current(bounds: Bounds, path: string): Promise<Buffer | undefined> {
  const size = await sizeToReplace(bounds, path);
  if (size === undefined) return undefined;
  if (size > MAX_TEXT_BYTES)
    throw new Refusal(
      msg('changes.overTooLargeEdit', { name: bounds.short(path), limit: formatBytes(MAX_TEXT_BYTES) }),
    );
  return readFile(path);
}

export async function planDocument(
  documents: DocumentReader,
  bounds: Bounds,
  written: string,
  markdown: string,
): Promise<Step> {
  const path = bounds.target(written);
  const before = await current(bounds, path);
  const after = await documents.write(bounds.short(path), markdown).catch(refuse);
  return withTexts(documents, { kind: 'write', path, before, after });
}

export async function planDocumentEdit(
  documents: DocumentReader,
  bounds: Bounds,
  written: string,
  edits: DocumentEdits,
): Promise<Step> {
  const path = bounds.target(written);
  const name = bounds.short(path);
  const before = await current(bounds, path);
  if (!before) throw new Refusal(msg('changes.doesNotExist', { name }));
  const { bytes, risk } = await documents.edit(name, before, edits).catch(refuse);
  const step = await withTexts(documents, { kind: 'write', path, before, after: Buffer.from(bytes), isEdit: true });
  if (!risk) return step;
  let copy = path;
  for (let number = 1; entryAt(copy); number++)
    copy = path.replace(/(\.\w+)?$/, ` (changed${number > 1 ? ` ${number}` : ''})$1`);
  const remark = msg('changes.changedInCopy', { name, risk, copy: bounds.short(copy) });
  return { kind: 'write', path: copy, after: step.after, texts: step.texts, remark };
}
