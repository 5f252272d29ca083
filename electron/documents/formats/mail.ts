/** A message's headers, its body and the text of its attachments. */
import MsgReaderModule from '@kenjiuno/msgreader';
import iconv from 'iconv-lite';
import PostalMime, { type Address } from 'postal-mime';
import { msg } from '../../../src/shared/i18n';
import { notRead } from '../../../src/shared/reading-marks';
import { oneLine } from '../../../src/shared/text';
import { decodeText } from '../../system/text';
import type { Part } from '../../../src/shared/document-parts';
import { textOfHtml } from './prose/html';
import type { Source } from '../source';
import { tidyText } from './text';

interface Mail {
  headers: Record<string, string | undefined>;
  html?: string;
  text?: string;
  attachments: { name: string; bytes: Uint8Array }[];
}

// It is CommonJS, whose default export arrives wrapped once it is bundled.
const MsgReader = (MsgReaderModule as unknown as { default?: typeof MsgReaderModule }).default ?? MsgReaderModule;
/** A smaller picture in the body is a logo or a signature. */
const MIN_PICTURE_BYTES = 30_000;

/** Exchange gives its own users a path in place of an address. */
const person = (name?: string, address?: string): string =>
  name && address && name !== address && !address.startsWith('/') ? `${name} <${address}>` : name || address || '';

/** The HTML is preferred, since the plain version of a message loses its tables and what is struck out. */
async function partsOf({ name, inner }: Source, { headers, html, text, attachments }: Mail): Promise<Part[]> {
  const head = Object.entries(headers).flatMap(([key, value]) => (value ? `${key}: ${oneLine(value)}` : []));
  const body = (html && textOfHtml(name, html)) || tidyText(text ?? '').trim();
  const sections = [head.join('\n'), body];
  for (const { name: own, bytes } of attachments)
    sections.push(`[attachment: ${oneLine(own)}]\n${await inner(own, bytes)}`);
  return [{ text: sections.filter(Boolean).join('\n\n') }];
}

export async function readEml(source: Source): Promise<Part[]> {
  // Old Mac programs end their lines with a carriage return alone.
  const bytes = source.bytes.includes(10) ? source.bytes : source.bytes.map((byte) => (byte === 13 ? 10 : byte));
  const { subject, from, to, cc, headers, html, text, attachments } = await PostalMime.parse(bytes, {
    forceRfc822Attachments: true,
  });
  const people = (list: (Address | undefined)[] = []): string =>
    list
      .flatMap((one) => one?.group ?? one ?? [])
      .map(({ name, address }) => person(name, address))
      .join(', ');
  const isContent = ({ related, mimeType, content }: (typeof attachments)[0]): boolean =>
    !/pkcs7-signature|pgp-signature/.test(mimeType) &&
    (!related || (mimeType.startsWith('image/') && (content as ArrayBuffer).byteLength > MIN_PICTURE_BYTES));
  // As it was written, in the sender's time zone.
  const date = headers.find(({ key }) => key === 'date')?.value;
  return partsOf(source, {
    headers: { From: people([from]), To: people(to), Cc: people(cc), Date: date, Subject: subject },
    html,
    text,
    attachments: attachments.filter(isContent).map(({ filename, mimeType, content }) => ({
      name: filename ?? (mimeType === 'message/rfc822' ? 'message.eml' : mimeType),
      bytes: new Uint8Array(content as ArrayBuffer),
    })),
  });
}

export function readMsg(source: Source): Promise<Part[]> {
  const reader = new MsgReader(new Uint8Array(source.bytes).buffer);
  // Older messages hold their text in a code page, which is then found as for any text file.
  reader.parserConfig = { ansiEncoding: 'latin1' };
  const data = reader.getFileData();
  if (data.error) throw new Error(data.error);
  const isAnsi =
    source.bytes.includes('__substg1.0_0037001E', 0, 'utf16le') ||
    source.bytes.includes('__substg1.0_1000001E', 0, 'utf16le');
  const codePage = [source.encoding, `cp${data.messageCodepage}`, `cp${data.internetCodepage}`].find(
    (one) => one && iconv.encodingExists(one),
  );
  const own = (text?: string): string | undefined =>
    text && isAnsi ? decodeText(Buffer.from(text, 'latin1'), codePage) : text;
  const people = (kind: string): string | undefined =>
    own(
      data.recipients
        ?.filter(({ recipType = 'to' }) => recipType === kind)
        .map(({ name, smtpAddress, email }) => person(name, smtpAddress ?? email))
        .join(', '),
    );
  const html = own(data.bodyHtml) ?? (data.html && decodeText(data.html, source.encoding));
  return partsOf(source, {
    headers: {
      From: own(person(data.senderName, data.senderSmtpAddress ?? data.senderEmail)),
      To: people('to'),
      Cc: people('cc'),
      Date: data.clientSubmitTime ?? data.messageDeliveryTime,
      Subject: own(data.subject),
      Start: data.apptStartWhole,
      End: data.apptEndWhole,
      Place: own(data.apptLocation),
    },
    html,
    text: own(data.body) ?? (data.compressedRtf && notRead(msg('gaps.bodyOutlookOwnRich'))),
    attachments: (data.attachments ?? [])
      .filter(
        ({ attachmentHidden, contentLength = Infinity }) => !attachmentHidden || contentLength > MIN_PICTURE_BYTES,
      )
      .map((attachment) => reader.getAttachment(attachment))
      .map(({ fileName, content }) => ({ name: own(fileName) ?? 'attachment', bytes: content ?? new Uint8Array() })),
  });
}
