/** Changes a Word file or a workbook inside its XML, so that all else in it stays as it was. */
import { badInput } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { orDamaged } from '../limits';
import { Archive } from '../formats/archive';
import { open } from '../formats/kinds';
import { editDocx, type TextEdits } from './docx';
import { editXlsx, type SheetEdits } from './xlsx';

export type DocumentEdits = TextEdits & SheetEdits;

export interface Edited {
  bytes: Uint8Array;
  /** What may not have stayed as it was. The result then goes into a copy. */
  risk?: Msg;
}

export function editDocument(name: string, data: Uint8Array, edits: DocumentEdits): Promise<Edited> {
  const bytes = Buffer.from(data);
  return orDamaged(name, async () => {
    const opened = await open(name, bytes);
    const main = 'file' in opened ? opened.file?.main : undefined;
    if (!main?.endsWith('.xml') || opened.kind === 'pptx') throw badInput(msg('writing.notDocxXlsx', { name }));
    const [own, other] =
      opened.kind === 'docx'
        ? [
            ['replace', 'fields'],
            ['cells', 'add_rows'],
          ]
        : [
            ['cells', 'add_rows'],
            ['replace', 'fields'],
          ];
    const isGiven = (key: string): boolean => Object.keys(edits[key as keyof DocumentEdits] ?? {}).length > 0;
    if (!own!.some(isGiven) || other!.some(isGiven))
      throw badInput(msg('writing.giveNothingElse', { name, own: own!.join(' or ') }));
    const file = new Archive(name, bytes, true);
    const risk = opened.kind === 'docx' ? editDocx(name, file, main, edits) : editXlsx(name, bytes, file, main, edits);
    const isSigned = file.paths.some((path) => path.startsWith('_xmlsignatures/'));
    return { bytes: file.zipped(), risk: isSigned ? msg('writing.digitalSignatureNoLonger') : risk };
  });
}
