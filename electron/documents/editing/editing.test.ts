import { read } from '@e965/xlsx';
import fc from 'fast-check';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { english } from '../../../src/shared/i18n';
import { editDocument } from '.';
import { docxOf, xlsxOf } from '../../../tests/support/documents';
import { readParts } from '../formats';
import { afterInsertion } from './references';

const textOf = async (name, { bytes }) => (await readParts(name, bytes, 1e6)).map(({ text }) => text).join('\n');
const withPart = (bytes, path) => zipSync({ ...unzipSync(bytes), [path]: Uint8Array.of(1, 2, 3) });

describe('a workbook', () => {
  const euros = (value, formula) => ({ value, formula, format: '"€"0.00' });
  const BOOK = xlsxOf({
    Costs: [
      ['Item', 'Bought', 'Price', 'With tax'],
      ['Kettle', new Date('2026-01-05'), euros(30), euros(36, 'C2*1.2')],
      ['Lamp', new Date('2026-02-01'), euros(10), euros(12, 'C3*1.2')],
      ['Total', null, euros(40, 'SUM(C2:C3)')],
    ],
    Summary: [['Spent', euros(40, 'Costs!C4')]],
  });
  const edit = (edits, bytes = BOOK) => editDocument('a.xlsx', bytes, edits);

  test('a cell keeps its format, and only the results that depend on it are dropped', async () => {
    expect(
      (await textOf('a.xlsx', await edit({ cells: [{ row: 'kettle', column: 'price', value: '34.5' }] })))
        .split('\n')
        .slice(1),
    ).toEqual([
      'Kettle | 2026-01-05 | €34.50 | =C2*1.2 (not calculated)',
      'Lamp | 2026-02-01 | €10.00 | €12.00',
      'Total |  | =SUM(C2:C3) (not calculated)',
      'Spent | =Costs!C4 (not calculated)',
    ]);
  });

  test('a new row goes above the total and into it, with the formats and formulas of the one before', async () => {
    const { bytes, risk } = await edit({ add_rows: [{ Item: '=1+1', Bought: '9 March 2026', Price: 5 }] });
    const { Costs, Summary } = read(bytes, { sheetStubs: true }).Sheets;
    expect([risk, Costs.A4.v, Costs.A4.f, Costs.B4.w, Costs.C4.w]).toEqual([
      undefined,
      '=1+1',
      undefined,
      '2026-03-09',
      '€5.00',
    ]);
    expect([Costs.D4.f, Costs.A5.v, Costs.C5.f, Summary.B1.f]).toEqual(['C4*1.2', 'Total', 'SUM(C2:C4)', 'Costs!C5']);
  });

  test('the other parts of the file stay byte for byte, and a chart that may miss new rows is a risk', async () => {
    const before = withPart(withPart(BOOK, 'xl/media/logo.png'), 'xl/charts/chart1.xml');
    const changed = await edit({ cells: [{ cell: 'A2', value: 'Urn' }] }, before);
    for (const path of ['xl/media/logo.png', 'xl/styles.xml', 'xl/worksheets/sheet2.xml'])
      expect(unzipSync(changed.bytes)[path]).toEqual(unzipSync(before)[path]);
    expect([changed.risk, english((await edit({ add_rows: [{ Item: 'Mug' }] }, before)).risk)]).toEqual([
      undefined,
      'the new rows may not be right in its charts',
    ]);
  });

  test.each([
    [{ cells: [{ row: 'Sofa', column: 'Price', value: 1 }] }, 'No row of a.xlsx has a cell "Sofa"'],
    [{ add_rows: [{ Colour: 'red' }] }, 'Its columns are: Item, Bought, Price, With tax'],
    [{ cells: [{ cell: 'top', value: 1 }] }, 'an address such as B3'],
    [{ replace: [{ old: 'a', new: 'b' }] }, 'give cells or add_rows'],
  ])('%j is refused', (edits, cause) => expect(edit(edits)).rejects.toThrow(cause));

  test('a reference follows its cell, and text and other sheets are left alone', () =>
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 30 }),
        fc.integer({ min: 1, max: 30 }),
        fc.integer({ min: 1, max: 4 }),
        (row, after, rows) => {
          const formula = (own) => `LOG10($B$${own})&"B${row}"&'It''s'!B${own}&Other!B${row}`;
          expect(afterInsertion(formula(row), "It's", { sheet: "It's", after, rows, pushes: true }, true)).toBe(
            formula(row > after ? row + rows : row),
          );
        },
      ),
      { seed: 16 },
    ));
});

describe('a Word file', () => {
  const run = (text, look = '') => `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const edit = (xml, edits, parts) => editDocument('a.docx', docxOf([{ xml: `<w:p>${xml}</w:p>` }], parts), edits);

  test('a text is replaced wherever its runs are cut', () =>
    fc.assert(
      fc.asyncProperty(fc.uniqueArray(fc.nat(24)), async (cuts) => {
        const text = 'Pay 950 euros by 23 May.';
        const runs = [0, ...cuts.toSorted((a, b) => a - b)].map((start, at, all) =>
          run(text.slice(start, all[at + 1])),
        );
        expect(
          await textOf('a.docx', await edit(runs.join(''), { replace: [{ old: '950 euros', new: '<985> & more' }] })),
        ).toBe('Pay <985> & more by 23 May.');
      }),
      { seed: 16, numRuns: 30 },
    ));

  test('the new text keeps the look of the old', async () => {
    const { bytes } = await edit(run('Due ') + run('23 May', '<w:b/>'), {
      replace: [{ old: '23 May', new: '30 May' }],
    });
    expect(strFromU8(unzipSync(bytes)['word/document.xml'])).toMatch(/<w:b\/><\/w:rPr><w:t [^>]*>30 May</);
  });

  test('a text that occurs twice is replaced only if all are meant', async () => {
    const header = { header: `<w:p>${run('For NAME')}</w:p>` };
    await expect(edit(run('Dear NAME'), { replace: [{ old: 'NAME', new: 'Ana' }] }, header)).rejects.toThrow('2 times');
    expect(
      await textOf(
        'a.docx',
        await edit(run('Dear NAME'), { replace: [{ old: 'NAME', new: 'Ana', all: true }] }, header),
      ),
    ).toBe('Dear Ana\n[header: For Ana]');
  });

  test('fields of both kinds are filled in by name', async () => {
    const mark = (type, data = '') =>
      `<w:r><w:fldChar w:fldCharType="${type}">${data && `<w:ffData>${data}</w:ffData>`}</w:fldChar></w:r>`;
    const form = [
      `<w:sdt><w:sdtPr><w:alias w:val="Full name"/><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${run('Click here')}</w:sdtContent></w:sdt>`,
      run(', '),
      mark('begin', '<w:name w:val="Town"/><w:textInput/>') + mark('separate') + run('…') + mark('end'),
      run(' '),
      mark('begin', '<w:name w:val="Agreed"/><w:checkBox><w:default w:val="0"/></w:checkBox>') + mark('end'),
    ].join('');
    expect(
      await textOf('a.docx', await edit(form, { fields: { full_name: 'Ana', Town: 'Exeter', Agreed: true } })),
    ).toBe('Ana, Exeter ☒');
    await expect(edit(form, { fields: { Age: 3 } })).rejects.toThrow('Its fields are: Full name, Town, Agreed.');
  });
});
