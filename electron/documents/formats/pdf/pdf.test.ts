import fc from 'fast-check';
import { degrees, PDFName, PDFString } from 'pdf-lib';
import { expect, test } from 'vitest';
import { readParts } from '..';
import { drawnPdf, linesAt } from '../../../../tests/support/pages';

const read = async (pages, finish) =>
  (await readParts('a.pdf', await drawnPdf(pages, finish), 1e6)).map(({ text }) => text);
const gridOf = (rows) =>
  rows.flatMap((row, line) => row.flatMap((text, at) => (text ? [[text, 60 + at * 110, 780 - line * 16]] : [])));
const textOf = (rows) => rows.map((row) => row.join(' | ').trim()).join('\n');

test('an empty cell stays an empty cell, also where the table goes on over the page', async () => {
  const first = [
    ['Date', 'Payee', 'Paid out', 'Paid in'],
    ['03 Mar', 'Brook Ltd', '120.00', ''],
    ['09 Mar', 'Brook Ltd', '', '120.00'],
  ];
  const second = [
    ['11 Mar', 'Mill Co', '', '8.00'],
    ['12 Mar', 'Mill Co', '', '9.00'],
  ];
  expect(await read([gridOf(first), gridOf(second)])).toEqual([textOf(first), textOf(second)]);
});

test('any table reads the same in whatever order its cells are drawn', () => {
  const amount = fc.oneof(fc.constant(''), fc.nat(9999).map(String));
  const rows = fc.array(fc.tuple(fc.constantFrom('Hinge', 'Oak shelf'), amount, amount, fc.constant('4.50')), {
    minLength: 1,
  });
  const drawings = rows.chain((body) => {
    const table = [['Part', 'Ordered', 'Sent', 'Price'], ...body];
    const cells = gridOf(table);
    return fc.tuple(fc.constant(table), fc.shuffledSubarray(cells, { minLength: cells.length }));
  });
  return fc.assert(
    fc.asyncProperty(drawings, async ([table, cells]) => {
      expect(await read([cells])).toEqual([textOf(table)]);
    }),
    { seed: 15, numRuns: 100 },
  );
});

test('columns of running text are read one after the other', async () => {
  const left = [
    'The bridge over the stream will be',
    'closed for repairs from the first',
    'week of October until the spring.',
  ];
  const right = [
    'Tickets for the supper are now on',
    'sale at the post office and they',
    'cost nine pounds for each adult.',
  ];
  const byRow = [...linesAt(left), ...linesAt(right, 320)].sort((a, b) => b[2] - a[2]);
  expect(await read([byRow])).toEqual([[...left, ...right].join('\n')]);
});

test('bold that is printed twice is read once', async () => {
  expect(
    await read([
      [
        ['Amount due:', 60, 700],
        ['75', 126, 700],
        ['75', 126.3, 700],
        ['euros', 142, 700],
      ],
    ]),
  ).toEqual(['Amount due: 75 euros']);
});

test('a raised mark does not join its number, and a line through a price strikes it out', async () => {
  const texts = [
    ['312', 60, 700],
    ['4', 78.4, 704, 7],
    ['900', 60, 684],
    ['750', 82, 684],
  ];
  const strike = (page) => page.drawLine({ start: { x: 60, y: 687.3 }, end: { x: 78.4, y: 687.3 }, thickness: 0.6 });
  expect(await read([texts], strike)).toEqual(['312⁴\n[struck out: 900] 750']);
});

test('text that was typed onto the page stands at its place, and a note follows', async () => {
  const annotate = (page, { context }) => {
    const add = (Subtype, text) =>
      page.node.addAnnot(
        context.register(context.obj({ Subtype, Rect: [140, 695, 220, 712], Contents: PDFString.of(text) })),
      );
    add('FreeText', '48213');
    add('Text', 'Read again in May');
  };
  expect(await read([[['Meter reading:', 60, 700]]], annotate)).toEqual([
    'Meter reading: | 48213\n[comment: Read again in May]',
  ]);
});

test('a box is ticked if it is drawn so', async () => {
  const boxes = (page, pdf) =>
    ['Off', 'Yes'].forEach((state, at) => {
      const box = pdf.getForm().createCheckBox(`Check${at}`);
      box.addToPage(page, { x: 60, y: 697 - at * 16, width: 12, height: 12 });
      box.acroField.getWidgets()[0].dict.set(PDFName.of('AS'), PDFName.of(state));
    });
  expect(await read([linesAt(['Theft', 'Flood'], 80, 700)], boxes)).toEqual(['☐ Theft\n☒ Flood']);
});

test('a slanted watermark stays out of the lines that it crosses', async () => {
  const stamp = (page) => page.drawText('DRAFT COPY', { x: 70, y: 740, size: 14, rotate: degrees(35) });
  expect(await read([linesAt(['The fee is 120 euros.', 'It is due in May.'])], stamp)).toEqual([
    'The fee is 120 euros.\nIt is due in May.\nDRAFT COPY',
  ]);
});

test('an accent that is printed over its letter joins it', async () => {
  expect(
    await read([
      [
        ['Age', 60, 700],
        ['ˆ', 74.5, 700],
        ['ncia', 79.6, 700],
      ],
    ]),
  ).toEqual(['Agência']);
});

test('a long text that runs under a number takes none of its digits', async () => {
  const [text] = await read([
    [
      ['Bills 4444444444', 60, 700],
      ['26404576', 90.5, 700],
    ],
  ]);
  expect(text).toBe('Bills 4444444444 26404576');
});
