import { readFileSync } from 'node:fs';
import type { MarkedToken } from 'marked';
import { initSync, PdfRenderer } from 'takumi-pdf/no-init';
import { badInput, messageOf } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { readerFile } from '../reader-files';
import { fontsFor } from './fonts';
import { bodyOf, STYLE } from './html';
import { titleOf } from './tokens';

const FOOTER =
  '<div style="width: 100%; text-align: center; font-size: 10px; color: #77736b"><span class="pageNumber"></span></div>';

export async function pdfOf(name: string, tokens: MarkedToken[]): Promise<Uint8Array> {
  initSync({ module: readFileSync(readerFile('takumi.wasm')) });
  const renderer = new PdfRenderer();
  try {
    return await renderer.render(bodyOf(tokens), {
      size: 'a4',
      margin: 76,
      css: `${STYLE} .page { font-family: 'Noto Sans'; }`,
      fonts: fontsFor(tokens.map(({ raw }) => raw).join('')),
      footer: FOOTER,
      pages: { first: { footer: false } },
      outline: true,
      metadata: { title: titleOf(name, tokens) },
      uncoveredText: 'error',
    });
  } catch (error) {
    const letters = /font covers (.*?)\. Register/.exec(messageOf(error))?.[1];
    if (!letters) throw error;
    throw badInput(msg('writing.noFont', { name, letters }));
  } finally {
    renderer.free();
  }
}
