import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Attachment } from '../../src/shared/chat';
import { badInput } from '../../src/shared/errors';
import { keepsBytes } from '../../src/shared/file-types';
import { msg } from '../../src/shared/i18n';
import { inaccessible } from '../documents/folder/chosen-folders';
import { checkSize } from '../documents/limits';
import { expandHome } from '../system/paths';
import type { Session } from './session';

export async function attachmentAt({ services, signal }: Session, written: string): Promise<Attachment> {
  const [path, name] = [expandHome(written), basename(written)];
  const refuse = (error: Error): Promise<never> => Promise.reject(inaccessible(written, error));
  const stats = await stat(path).catch(refuse);
  if (!stats.isFile()) throw badInput(msg('cli.notFile', { written }));
  checkSize(name, stats.size);
  const bytes = await readFile(path).catch(refuse);
  const text = await services.documents.extract(name, bytes, signal);
  return {
    type: 'attachment',
    name,
    text,
    ...(keepsBytes(name) && { data: bytes.toString('base64') }),
    ...(/\.(png|jpe?g)$/i.test(name) && { images: [bytes.toString('base64')] }),
  };
}
