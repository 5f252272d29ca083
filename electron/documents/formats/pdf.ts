import { getDocumentProxy } from 'unpdf';
import { checkLength, locked, Unreadable } from '../limits';
import type { Part } from '../parts';

/** What a scanning app writes on each picture, or a page's number. */
const STAMP = /^(.{0,40}(scanned|gescannt|escaneado|numérisé).{0,40}|\d{0,4})$/is;

export async function readPdf(name: string, bytes: Uint8Array, maxChars: number): Promise<Part[]> {
  // Asian fonts that the file leaves out are decoded with tables that the library doesn't include.
  let lacksFont = false;
  class BinaryDataFactory {
    fetch({ kind }: { kind: string }): Promise<never> {
      lacksFont ||= kind === 'cMapUrl';
      return Promise.reject(new Error('not included'));
    }
  }
  const options = { verbosity: 0, BinaryDataFactory, useWorkerFetch: false };
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch((error: Error) =>
    Promise.reject(error.name === 'PasswordException' ? locked(name) : error),
  );
  try {
    const parts: Part[] = [];
    for (let number = 1, chars = 0; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const drawn = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
      // What is typed into a form is not part of the page's own text.
      const fields = (await page.getAnnotations()) as { fieldName?: string; fieldValue?: unknown }[];
      const filled = fields
        .filter(({ fieldValue }) => fieldValue && fieldValue !== 'Off' && String(fieldValue))
        .map(({ fieldName, fieldValue }) => `${fieldName}: ${String(fieldValue)}`);
      const text = [drawn, ...new Set(filled)].join('\n').replaceAll('\0', '').trim();
      parts.push({ page: number, text });
      checkLength(name, (chars += text.length), maxChars);
      page.cleanup();
    }
    const hasPictures = (): boolean => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('/Image');
    const onlyStamps = parts.every(({ text }) => STAMP.test(text));
    if (lacksFont) {
      if (onlyStamps)
        throw new Unreadable(name, 'uses an Asian font that it does not include', 'Print it to a new PDF file.');
      parts[0]!.text += '\n(Text in an Asian font that the file does not include could not be read.)';
    }
    if (parts.some(({ text }) => text) && !(onlyStamps && hasPictures())) return parts;
    throw new Unreadable(name, 'has no text, so it is probably a scan', 'Run text recognition (OCR) on it first.');
  } finally {
    await pdf.loadingTask.destroy();
  }
}
