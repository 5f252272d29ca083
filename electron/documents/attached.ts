/** Copies of attached tables, for the table tools. The chat holds the original, so a copy is only kept for a while. */
import { hash, randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Attachment } from '../../src/shared/chat';
import { entryAt, isFolder, writeAtomically } from '../system/files';

export const attachedFolderOf = (home: string): string => join(home, 'attached');

export const bytesOfAttachment = ({ text, data }: Pick<Attachment, 'text' | 'data'>): Buffer =>
  data ? Buffer.from(data, 'base64') : Buffer.from(text);

const DAY_MS = 86_400_000;

/** Each process has its own, and clears away what a crash has left of another's. */
export class AttachedCopies {
  private readonly folder: string;

  constructor(private readonly home: string) {
    this.folder = join(attachedFolderOf(home), randomUUID());
  }

  /** Gives its full path. */
  keep(attachment: Pick<Attachment, 'name' | 'text' | 'data'>): string {
    const bytes = bytesOfAttachment(attachment);
    const path = join(
      this.folder,
      hash('sha256', bytes).slice(0, 16),
      attachment.name.replace(/[\\/:*?"<>|\p{Cc}]|^\.+/gu, '_').slice(-100),
    );
    if (!entryAt(path)) writeAtomically(path, bytes);
    return path;
  }

  clear(): void {
    const top = attachedFolderOf(this.home);
    for (const folder of isFolder(top) ? readdirSync(top).map((name) => join(top, name)) : [])
      if (folder === this.folder || Date.now() - (entryAt(folder)?.mtimeMs ?? 0) > DAY_MS)
        rmSync(folder, { recursive: true, force: true });
  }
}
