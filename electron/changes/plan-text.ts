/** What writing or editing a text file would do. */
import { open, stat } from 'node:fs/promises';
import { isBinaryName } from '../../src/shared/changes';
import { joinMsgs, msg } from '../../src/shared/i18n';
import { formatBytes } from '../../src/shared/text';
import { Refusal } from '../folders/refusal';
import { decodeText } from '../system/text';
import type { Bounds } from '../folders/bounds';
import { refuseIfOpen } from './disk-errors';
import type { Step } from './step';
import { encodeLike, endingLike, isBinary, replaceIn, withEndingsOf } from './text-format';

export const MAX_TEXT_BYTES = 20_000_000;
const SAMPLE_BYTES = 65_536;

async function readStart(path: string, bytes: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(bytes), 0, bytes, 0).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

/** The size of the file that a write would replace. Throws if it can't be written. */
export async function sizeToReplace(bounds: Bounds, path: string): Promise<number | undefined> {
  bounds.refuseIfUnfit(path);
  const name = bounds.short(path);
  const state = await stat(path).catch(() => undefined);
  if (!state) return undefined;
  if (!state.isFile())
    throw new Refusal(
      state.isDirectory() ? msg('changes.isFolder', { name }) : msg('changes.notOrdinaryFile', { name }),
    );
  if (!(state.mode & 0o200)) throw new Refusal(msg('changes.lockedMarkedReadOnly', { name }));
  refuseIfOpen(path, bounds.namesIn);
  return state.size;
}

async function current(bounds: Bounds, path: string): Promise<{ before?: Buffer; tooLarge?: boolean }> {
  const name = bounds.short(path);
  const size = await sizeToReplace(bounds, path);
  const ruined = msg('changes.notPlainText', { name });
  const notText = new Refusal(
    /\.(docx|xlsx)$/i.test(name) ? joinMsgs([ruined, msg('changes.useEditDocument')]) : ruined,
  );
  if (isBinaryName(path)) throw size === undefined ? new Refusal(msg('changes.cannotMadePlain', { name })) : notText;
  if (size === undefined) return {};
  const tooLarge = size > MAX_TEXT_BYTES;
  const read = await readStart(path, tooLarge ? SAMPLE_BYTES : size);
  if (isBinary(read)) throw notText;
  // A sample that ends inside a character would not pass for UTF-8.
  return { before: tooLarge ? read.subarray(0, read.lastIndexOf(10) + 1) : read, tooLarge };
}

export async function planWrite(bounds: Bounds, written: string, content: string): Promise<Step> {
  const path = bounds.target(written);
  const name = bounds.short(path);
  const { before, tooLarge } = await current(bounds, path);
  const after = before
    ? encodeLike(before, withEndingsOf(decodeText(before), content.replace(/^\uFEFF/, '')), name)
    : Buffer.from(content);
  return { kind: 'write', path, before, after, tooLarge };
}

export async function planEdit(
  bounds: Bounds,
  written: string,
  edits: { oldText: string; newText: string }[],
): Promise<Step> {
  const path = bounds.target(written);
  const name = bounds.short(path);
  const { before, tooLarge } = await current(bounds, path);
  if (!before) throw new Refusal(msg('changes.doesNotExist', { name }));
  if (tooLarge) throw new Refusal(msg('changes.overTooLargeEdit', { name, limit: formatBytes(MAX_TEXT_BYTES) }));
  const original = decodeText(before);
  if (
    original.includes('\uFFFD')
      ? !Buffer.from(original).equals(before)
      : !encodeLike(before, original, name).equals(before)
  )
    throw new Refusal(msg('changes.encodingNotKept', { name }));
  const text = edits.reduce((edited, { oldText, newText }) => replaceIn(edited, oldText, newText, name), original);
  return {
    kind: 'write',
    path,
    before,
    after: encodeLike(before, endingLike(original, text), name),
    isEdit: true,
  };
}
