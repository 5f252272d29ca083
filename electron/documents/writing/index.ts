/** Markdown as the bytes of a document. Each writer is loaded when it is first needed. */
import { WrenchyError } from '../../../src/shared/errors';
import { extensionOf, WRITTEN_FORMATS } from '../../../src/shared/file-types';
import { MAX_ATTACHMENT_CHARS } from '../limits';
import { chartsIn, lex } from './tokens';

export async function writeDocument(name: string, markdown: string): Promise<Uint8Array> {
  if (markdown.length > MAX_ATTACHMENT_CHARS)
    throw new WrenchyError('bad-input', `The text for ${name} is too long (the limit is 2 million characters).`);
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
      if (!chart || more.length > 0) throw new WrenchyError('bad-input', `${name} needs exactly one chart.`);
      if (format === 'png') return (await import('./chart-png')).chartPng(chart);
      return Buffer.from((await import('../../../src/shared/chart-svg')).chartSvg(chart));
    }
  }
  throw new WrenchyError(
    'bad-input',
    `${name} can't be written. Its name has to end in one of: ${WRITTEN_FORMATS.join(', ')}.`,
  );
}
