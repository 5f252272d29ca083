/** What kind of file some bytes are. The content decides, since names are often wrong. */
import { msg } from '../../../src/shared/i18n';
import { decodeText } from '../../system/text';
import { damaged, locked, Unreadable } from '../limits';
import { Archive } from './archive';
import { isPicture } from './signatures';
import { tidyText } from './text';

export type Opened =
  | { kind: 'pdf' | 'picture' | 'rtf' | 'eml' | 'msg' | 'doc' | 'ppt' }
  | { kind: 'text' | 'html'; text: string }
  | { kind: 'docx' | 'pptx'; file: Archive; main: string }
  | { kind: 'odt' | 'odp' | 'epub'; file: Archive }
  | { kind: 'workbook'; file?: Archive; text?: string };

const PROMISES_MORE = /\.(pdf|doc[xm]|xls[xmb]|pptx|od[tsp]|epub|msg)$/i;
/** These are what their names say, even if they quote a page or a message. */
const PLAIN = /\.(txt|md|csv|tsv|log|json|ya?ml|[jt]sx?|vue|svelte|php|py)$/i;
const MAIL_HEAD = /^(From \S+.*\r?\n)?([\w-]+:.*\r?\n([ \t].*\r?\n)*){2}/;

const unknown = (name: string): Unreadable =>
  new Unreadable(name, msg('documents.unknownKind'), msg('documents.savePdfDocxXlsx'));

function openArchive(name: string, bytes: Buffer): Opened {
  const file = new Archive(name, bytes);
  const { main = '' } = file;
  const type = file.text('mimetype');
  if (/^word\//i.test(main)) return { kind: 'docx', file, main };
  if (/^ppt\//i.test(main)) return { kind: 'pptx', file, main };
  if (/^xl\//i.test(main) || type.includes('opendocument.spreadsheet')) return { kind: 'workbook', file };
  if (type.includes('opendocument.text')) return { kind: 'odt', file };
  if (type.includes('opendocument.presentation')) return { kind: 'odp', file };
  if (file.bytes('META-INF/container.xml')) return { kind: 'epub', file };
  throw PROMISES_MORE.test(name) ? damaged(name) : unknown(name);
}

/** Office's older formats and Outlook's share a container. Only its top level counts, since one may embed another. */
async function openCompound(name: string, bytes: Buffer): Promise<Opened> {
  const { CFB } = await import('@e965/xlsx');
  const { FullPaths: paths } = CFB.read(bytes, { type: 'buffer' }) as { FullPaths: string[] };
  const has = (stream: RegExp): boolean => paths.some((path) => stream.test(path.split('/')[1] ?? ''));
  if (has(/^EncryptedPackage$/)) throw locked(name);
  if (has(/^__substg1/)) return { kind: 'msg' };
  if (has(/^WordDocument$/i)) return { kind: 'doc' };
  if (has(/^PowerPoint Document$/)) return { kind: 'ppt' };
  if (has(/^(Workbook|Book)$/i)) return { kind: 'workbook' };
  throw unknown(name);
}

export async function open(name: string, bytes: Buffer, encoding?: string): Promise<Opened> {
  const head = bytes.toString('latin1', 0, 4096);
  if (head.startsWith('%PDF-') || (/\.pdf$/i.test(name) && head.includes('%PDF-'))) return { kind: 'pdf' };
  if (head.startsWith('\xD0\xCF\x11\xE0')) return openCompound(name, bytes);
  if (head.startsWith('PK\x03\x04')) return openArchive(name, bytes);
  if (head.startsWith('{\\rtf')) return { kind: 'rtf' };
  if (isPicture(bytes)) return { kind: 'picture' };
  if (/^.{4}ftyp(hei|mif1|avif)/s.test(head))
    throw new Unreadable(name, msg('documents.unknownPictureFormat'), msg('documents.saveJpegPng'));
  if (PROMISES_MORE.test(name))
    throw bytes.length > 0 ? damaged(name) : new Unreadable(name, msg('common.isEmpty'), msg('documents.saveItAgain'));
  const isMail =
    /\.(eml|mht(ml)?)$/i.test(name) || (!PLAIN.test(name) && /^(MIME-Version|Message-ID|Received):/im.test(head));
  if (isMail && MAIL_HEAD.test(tidyText(head).replace(/^\xEF\xBB\xBF/, ''))) return { kind: 'eml' };

  const text = decodeText(bytes, encoding);
  // eslint-disable-next-line no-control-regex
  const controls = text.slice(0, 8000).match(/[\0-\x08\x0E-\x19\uFFFD]/g) ?? [];
  if (controls.length > Math.min(text.length, 8000) / 50) throw unknown(name);
  const start = PLAIN.test(name) ? '' : text.slice(0, 4096);
  if (/^\s*<[^]*<Workbook\b/.test(start) && start.includes('urn:schemas-microsoft-com:office:spreadsheet'))
    return { kind: 'workbook', text };
  const isPage =
    /\.x?html?$/i.test(name) || /^\s*(<\?xml[^>]*>\s*|<!--[^]*?-->\s*){0,3}<(!doctype html|html|table)\b/i.test(start);
  return isPage ? { kind: 'html', text } : { kind: 'text', text: tidyText(text) };
}
