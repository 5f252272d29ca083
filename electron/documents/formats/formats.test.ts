import { randomBytes } from 'node:crypto';
import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { PDFDocument } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { docxOf, lockedOfficeFile, pdfOf, xlsxOf } from '../../../tests/support/documents';
import { withFile } from '../../../tests/support/tables';
import { readParts, readSheets } from '.';

const SEEDED = { seed: 6, numRuns: 100 };
const read = (name, bytes, maxChars = 1e6) => readParts(name, Buffer.from(bytes), maxChars);
const cellsOf = async (name, bytes) =>
  withFile(Buffer.from(bytes), async (path) =>
    [...(await readSheets(name, path))[0].batches()].flat().map(({ cells }) => Array.from(cells, (cell) => cell?.text)),
  );
const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const word = fc.stringMatching(/^[a-zé€ü<&>'"]{1,8}$/);

async function writtenPdf(fill) {
  const pdf = await PDFDocument.create();
  await fill(pdf);
  return pdf.save();
}

describe('text', () => {
  const text = 'Café – “naïve” 950 €\nsecond line\n';
  test.each([
    ['UTF-8 with a mark', iconv.encode(text, 'utf8', { addBOM: true })],
    ['UTF-16LE', iconv.encode(text, 'utf16le', { addBOM: true })],
    ['UTF-16BE', iconv.encode(text, 'utf16be', { addBOM: true })],
    ['UTF-16 without a mark', iconv.encode(text, 'utf16le')],
    ['Windows-1252', iconv.encode(text, 'windows-1252')],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a DOS end mark', `${text}\x1a`],
  ])('%s reads like a clean file', async (_, bytes) => {
    expect(await read('a.txt', bytes)).toEqual([{ text }]);
  });
});

describe('PDF', () => {
  test('gives each page, in any script, whatever the file is called', async () => {
    expect(await read('download', pdfOf(['Rent: 950 €', '', 'Привет 東京']))).toEqual([
      { page: 1, text: 'Rent: 950 €' },
      { page: 2, text: '' },
      { page: 3, text: 'Привет 東京' },
    ]);
  });

  test('includes what was typed into a form', async () => {
    const bytes = await writtenPdf((pdf) => {
      const page = pdf.addPage();
      page.drawText('Application', { y: 700 });
      const field = pdf.getForm().createTextField('Tenant');
      field.setText('Ana');
      field.addToPage(page);
    });
    expect(await read('form.pdf', bytes)).toEqual([{ page: 1, text: 'Application\n\nTenant: Ana' }]);
  });

  test('an Asian font that the file does not include is read by its encoding', async () => {
    const bytes = Buffer.from(pdfOf(['東京']).toString('latin1').replace('Identity-H', 'UniJIS-UCS2-H'), 'latin1');
    expect(await read('a.pdf', bytes)).toEqual([{ page: 1, text: '東京' }]);
  });
});

describe('Word', () => {
  test('reads tables, notes and headers, and not deleted text', async () => {
    const cell = (text) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`;
    const bytes = docxOf(
      [
        { xml: `<w:p>${run('Rent is ')}<w:del>${run('900')}</w:del><w:ins>${run('950')}</w:ins></w:p>` },
        { xml: `<w:p>${run('No pets')}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>` },
        { xml: `<w:tbl><w:tr>${cell('Room')}${cell('Size')}</w:tr><w:tr>${cell('Hall')}${cell('12')}</w:tr></w:tbl>` },
      ],
      {
        footnotes: `<w:footnote w:id="2"><w:p>${run('Fish are fine')}</w:p></w:footnote>`,
        header: `<w:p>${run('Lease')}</w:p>`,
      },
    );
    expect(await read('a.docx', bytes)).toEqual([
      {
        text: 'Rent is 950\nNo pets (note: Fish are fine)\nRoom | Size\nHall | 12\n[header: Lease]\n[tracked changes, shown above as accepted: deleted "900"; inserted "950"]',
      },
    ]);
  });

  test('has pages where Word recorded them, and counts a typed break once', async () => {
    const recorded = '<w:r><w:lastRenderedPageBreak/></w:r>';
    const bytes = docxOf([
      { xml: `<w:p>${run('one')}<w:r><w:br w:type="page"/></w:r></w:p>` },
      { xml: `<w:p>${recorded}${run('two')}${recorded}${run('three')}</w:p>` },
    ]);
    expect(await read('a.docx', bytes)).toEqual(['one', 'two', 'three'].map((text, at) => ({ page: at + 1, text })));
  });

  test('any paragraphs come back as they were written', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(word, fc.constant('😀 東京')), { minLength: 1 }), async (paragraphs) => {
        expect(await read('a.docx', docxOf(paragraphs))).toEqual([{ text: paragraphs.join('\n') }]);
      }),
      SEEDED,
    ));
});

describe('Excel', () => {
  test('shows cells as Excel does, sheet by sheet', async () => {
    const row = [
      new Date('2025-03-01'),
      0.1 + 0.2,
      { value: 0.158, format: '0.0%' },
      { value: 80.1, format: '#,##0.00 "days"' },
      { value: 7, format: '000' },
      { value: 0.385416666, format: 'h:mm' },
      { formula: 'A1+1' },
      true,
    ];
    expect(await read('a.xlsx', xlsxOf({ 'R&D': [row], Other: [['x', null, null, 'y']] }))).toEqual([
      { sheet: 'R&D', text: '2025-03-01 | 0.3 | 15.8% | 80.10 days | 007 | 09:15 | =A1+1 (not calculated) | TRUE' },
      { sheet: 'Other', text: 'x | y' },
    ]);
  });

  test('a hidden sheet is marked, and comes last', async () => {
    expect(
      await read('a.xlsx', xlsxOf({ Old: [['Kettle', 19]], New: [['Kettle', 34]] }, { hiddenSheets: ['Old'] })),
    ).toEqual([
      { sheet: 'New', text: 'Kettle | 34' },
      { sheet: 'Old', text: '[hidden sheet]\nKettle | 19' },
    ]);
  });

  test.each(['xls', 'xlsb', 'ods'])('%s reads the same', async (bookType) => {
    const book = utils.book_new(
      utils.aoa_to_sheet([
        ['Léman', null, 'Rate'],
        [1, 2, { t: 'n', v: 0.0375, z: '0.00%' }],
      ]),
      'A',
    );
    expect(await read(`a.${bookType}`, write(book, { type: 'buffer', bookType }))).toEqual([
      { sheet: 'A', text: 'Léman |  | Rate\n1 | 2 | 3.75%' },
    ]);
  });

  test('any grid comes back as it was written', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(fc.oneof(word, fc.integer()), { minLength: 1, maxLength: 30, size: 'max' }), {
          maxLength: 4,
        }),
        async (rows) => {
          expect(await cellsOf('a.xlsx', xlsxOf({ A: rows }))).toEqual(rows.map((row) => row.map(String)));
        },
      ),
      SEEDED,
    ));
});

describe('CSV', () => {
  test('any quoted grid comes back, with any delimiter and line end', () => {
    const cell = fc.stringMatching(/^[a-z][a-z ,;\t|"\n]{0,6}[a-z]$/);
    const grids = fc
      .integer({ min: 2, max: 5 })
      .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 }));
    return fc.assert(
      fc.asyncProperty(grids, fc.constantFrom(...',;\t|'), fc.constantFrom('\n', '\r\n'), async (body, mark, end) => {
        const rows = [body[0].map((_, at) => `name${at}`), ...body];
        const quoted = (text) => (/^\w+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`);
        expect(await cellsOf('a.csv', rows.map((row) => row.map(quoted).join(mark)).join(end))).toEqual(rows);
      }),
      { ...SEEDED, numRuns: 500 },
    );
  });

  test('an open quotation mark is named with its line, and an inch mark is kept', async () => {
    await expect(cellsOf('a.csv', 'a,b\n1,2\n"x,3\n4,5\n')).rejects.toThrow('quotation mark on line 3');
    expect(await cellsOf('a.csv', 'a,b\n12" pipe,3\n')).toEqual([
      ['a', 'b'],
      ['12" pipe', '3'],
    ]);
  });
});

describe('a file that cannot be read', () => {
  test.each([
    ['locked.pdf', pdfOf(['x'], { locked: true }), 'is locked with a password'],
    ['locked.xlsx', lockedOfficeFile(), 'is locked with a password'],
    ['cut.docx', docxOf(['x']).subarray(0, 300), 'is damaged'],
    ['page.pdf', '<html>Not found</html>', 'is damaged'],
    ['empty.xlsx', '', 'is empty'],
    ['photo.heic', '\0\0\0\x18ftypheic', 'is a picture in a format that Wrenchy does not read'],
    ['a.zip', zipSync({ 'a.txt': strToU8('x') }), 'is not a kind of file that Wrenchy reads'],
    ['program', Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0'), 'is not a kind of file that Wrenchy reads'],
    ['long.txt', 'x'.repeat(1e6 + 1), 'has too much text (the limit is 1 million characters)'],
  ])('%s is named with the cause', async (name, bytes, cause) => {
    await expect(read(name, bytes)).rejects.toThrow(`${name} ${cause}`);
  });

  test('is refused by the unpacked size that it declares', async () => {
    const bytes = Buffer.from(zipSync({ 'word/document.xml': randomBytes(300_000) }));
    bytes.writeUInt32LE(300e6, bytes.lastIndexOf('PK\x01\x02') + 24);
    await expect(read('a.docx', bytes)).rejects.toThrow('too large when unpacked (300 MB; the limit is 200 MB)');
  });

  test('XML that stops halfway is damage, not a shorter document', async () => {
    const files = unzipSync(docxOf(['one', 'two']));
    files['word/document.xml'] = files['word/document.xml'].subarray(0, -22);
    await expect(read('a.docx', zipSync(files))).rejects.toThrow('a.docx is damaged');
  });
});
