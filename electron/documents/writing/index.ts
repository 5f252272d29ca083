/** Markdown as the bytes of a document. Each writer is loaded when it is first needed. */
import { badInput } from '../../../src/shared/errors';
import { extensionOf, WRITTEN_FORMATS } from '../../../src/shared/file-types';
import { msg } from '../../../src/shared/i18n';
import { MAX_ATTACHMENT_CHARS } from '../limits';
import { chartsIn, lex } from './tokens';

export async function writeDocument(name: string, markdown: string): Promise<Uint8Array> {
  if (markdown.length > MAX_ATTACHMENT_CHARS) throw badInput(msg('writing.textTooLong', { name }));
  const format = extensionOf(name);
  const tokens = lex(markdown);
  switch (format) {
    case 'md':
    case 'txt':
      return Buffer.from(markdown);
    case 'html':
      return Buffer.from((await import('./html')).pageOf(name, tokens));
    case 'pdf':
      return (await import('./pdf')).pdfOf(name, tokens);
    case 'docx':
      return (await import('./docx')).docxOf(tokens);
    case 'xlsx':
      return (await import('./xlsx')).xlsxOf(name, tokens);
    case 'csv':
      return Buffer.from((await import('./csv')).csvOf(name, tokens));
    case 'svg':
    case 'png': {
      const [chart, ...more] = chartsIn(tokens);
      if (!chart || more.length > 0) throw badInput(msg('writing.needsExactlyOneChart', { name }));
      if (format === 'png') return (await import('./chart-png')).chartPng(chart);
      return Buffer.from((await import('../../../src/shared/chart-svg')).chartSvg(chart));
    }
  }
  throw badInput(msg('writing.cannotBeWritten', { name, writtenFormats: WRITTEN_FORMATS.join(', ') }));
}
