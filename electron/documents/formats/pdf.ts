import { getDocumentProxy } from 'unpdf';
import { checkLength, locked, Unreadable } from '../limits';
import type { Part } from '../parts';

export async function readPdf(name: string, bytes: Uint8Array, maxChars: number): Promise<Part[]> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) =>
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
    if (parts.some(({ text }) => text)) return parts;
    throw new Unreadable(name, 'has no text, so it is probably a scan', 'Run text recognition (OCR) on it first.');
  } finally {
    await pdf.loadingTask.destroy();
  }
}
