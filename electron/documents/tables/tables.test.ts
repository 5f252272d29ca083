import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { xlsxOf } from '../../../tests/support/documents';
import { database, load } from '../../../tests/support/tables';
import { CellReader } from './cells';
import { readDate } from '../../../src/shared/values/dates';
import { formatDecimal, toNumber } from '../../../src/shared/values/decimal';
import { readNumber } from '../../../src/shared/values/numbers';
import { queryTable } from './single/query';

const SEEDED = { seed: 6, numRuns: 200 };
const SALES = `Date,Customer,Region,Amount
2025-01-15,Café Müller,North,1250.50
2025-02-03,"Smith, Jones",South,80.25
2025-02-20,Total,north,-15.75
2025-03-01,Acme,East,0.10
`;

async function result(content, query) {
  const name = typeof content === 'string' ? 'a.csv' : 'a.xlsx';
  return queryTable(database, (await load({ [name]: content }))[0], query);
}
const ask = async (content, query) => (await result(content, query)).text;
const sum = (content, more) => ask(content, { operation: 'sum', column: 'Amount', ...more });
const where = (...conditions) => ({ where: conditions.map(([column, op, value]) => ({ column, op, value })) });

describe('operations', () => {
  test.each([
    [{}, 'The sum of Amount is 1,315.10 (4 rows of a.csv).'],
    [where(['region', '=', 'NORTH']), 'The sum of Amount where Region = North is 1,234.75 (2 rows of a.csv).'],
    [where(['Customer', 'contains', 'cafe']), 'is 1,250.50 (1 row'],
    [where(['Date', '=', '2025-02']), 'is 64.50 (2 rows'],
    [where(['Date', '<=', '2025-02'], ['Amount', '>', 0]), 'is 1,330.75 (2 rows'],
    [where(['Region', '!=', 'North']), 'is 80.35 (2 rows'],
    [{ group_by: 'Region' }, 'by Region is North: 1,234.75; South: 80.25; East: 0.10'],
    [{ operation: 'average' }, 'The average of Amount is 328.775 '],
    [{ operation: 'min' }, 'The lowest Amount is -15.75, in the row "2025-02-20 | Total | north | -15.75"'],
    [{ operation: 'max', column: 'Date' }, 'The latest Date is 2025-03-01'],
    [{ operation: 'count', ...where(['Amount', '<', '100']) }, 'There are 3 rows where Amount < 100 (of 4 in a.csv).'],
    [
      { operation: 'rows', ...where(['Region', '=', 'East']) },
      '\nDate | Customer | Region | Amount\n2025-03-01 | Acme',
    ],
    [where(['Region', '=', 'West']), 'so there is no sum of Amount (of 4 in a.csv; Region has North, South, East).'],
    [{ sheet: 'Sheet1', column: undefined }, 'is 1,315.10'],
  ])('%j', async (query, expected) => expect(await sum(SALES, query)).toContain(expected));

  test.each([
    [{ column: 'Price' }, 'a.csv has no column "Price". The columns are: Date, Customer, Region, Amount.'],
    [{ column: 'Region' }, 'Region holds no numbers, but values like "North". The columns of numbers are: Amount.'],
    [where(['Amount', '>', 'much']), 'Amount holds numbers, and "much" is not one'],
    [where(['Date', '>', '01/02/2025']), 'can mean 2025-02-01 or 2025-01-02'],
  ])('%j is refused with the cause', (query, cause) => expect(sum(SALES, query)).rejects.toThrow(cause));

  test('describe gives types and the values of text columns', async () => {
    expect(
      (
        await result(
          {
            Q1: [
              ['Region', 'Amount'],
              ['North', 1],
              ['South', 2],
            ],
            Blank: [],
          },
          { operation: 'describe' },
        )
      ).sheets,
    ).toEqual([
      {
        name: 'Q1',
        rows: 2,
        columns: [
          { name: 'Region', type: 'text', values: ['North', 'South'] },
          { name: 'Amount', type: 'number' },
        ],
      },
    ]);
  });

  test('takes the sheet that has the column, and names the others that do', async () => {
    const sheet = (amount) => [
      ['Item', 'Amount'],
      ['a', amount],
    ];
    const book = { Cover: [['Report']], Q1: sheet(1), Q2: sheet(2) };
    expect(await sum(book)).toBe('The sum of Amount is 1 (1 row of a.xlsx, sheet Q1; not included: sheet Q2).');
    expect(await result(book, { operation: 'sum', sheet: 'q2' })).toMatchObject({ places: [{ sheet: 'Q2' }] });
    await expect(sum(book, { sheet: 'Q3' })).rejects.toThrow('Its sheets are: Cover, Q1, Q2.');
  });
});

describe('tables as people save them', () => {
  test.each([
    ['semicolons and decimal commas', 'Item;Amount\na;1.200,50\nb;34,25\n'],
    ['one column of decimal commas', 'Amount\n1200,50\n34,25\n'],
    ['a declared separator', 'sep=;\nItem;Amount\na;1200.50\nb;34.25\n'],
    ['a title and empty rows', 'Sales, first quarter\n\nItem,Region,Amount\na,x,1200.50\n,,\n\nb,y,34.25\n'],
    ['currencies and brackets', 'Item,Amount\na,"$1,300.00"\nb,($65.25)\n'],
    ['a total and a note', 'Item,Amount\na,1200.50\nb,34.25\nTotal,1234.75\n\nSource: the bank\n'],
    ['subtotals', 'Item,Amount\na,1200\nb,0.50\nSubtotal,1200.50\nc,34.25\nSubtotal,34.25\nGrand total,1234.75\n'],
    ['a total without a label', 'Item,Amount\na,1200.50\nb,34.25\n,1234.75\n'],
    ['a total and an average', 'Item,Amount\na,1200.50\nb,34.25\nTotal,1234.75\nAverage,617.38\n'],
    ['a row that is only called Average', 'Item,Amount\nGood,1200\nBad,0.50\nAverage,34.25\n'],
    ['a repeated header', 'Item,Amount\na,1200.50\nItem,Amount\nb,34.25\n'],
    [
      'a SUM formula',
      {
        A: [
          ['Item', 'Amount'],
          ['a', 1200.5],
          ['b', 34.25],
          ['All', { formula: 'SUM(B2:B3)' }],
        ],
      },
    ],
    [
      "a formatted table's total row",
      {
        A: [
          ['Item', 'Amount'],
          ['a', 1200.5],
          ['b', 34.25],
          ['All', { formula: 'SUBTOTAL(109,T[Amount])', value: 1234.75 }],
        ],
      },
    ],
    [
      'a sum beside the table',
      {
        A: [
          ['Item', 'Amount', 'All'],
          ['a', 1200.5, { formula: 'SUM(T[Amount])', value: 1234.75 }],
          ['b', 34.25, 0],
        ],
      },
    ],
  ])('%s', async (_, content) => expect(await sum(content)).toContain('The sum of Amount is 1,234.75 ('));

  test('code fences are not rows', async () => {
    expect(await ask('```csv\nName,City\nAna,Oslo\n```\n', { operation: 'count' })).toBe(
      'There is 1 row (of 1 in a.csv).',
    );
  });

  test('says what it left out', async () => {
    expect(await sum('Item,Amount\na,1\nb,about 5\nc,\nd,2\nTotal,3\n')).toBe(
      'The sum of Amount is 3 (2 rows of a.csv; the Total row was left out; 1 cell of Amount is not a number and was left out: "about 5" on line 3; 1 empty cell left out).',
    );
  });

  test('says when a number or date can be read two ways', async () => {
    expect(await sum('Item;Amount\na;1.200\nb;3.400\n')).toContain('read the other way, the answer is 4,600');
    expect(await sum('Date,Amount\n01/02/2025,1\n03/01/2025,2\n', where(['Date', '=', '2025-01']))).toContain(
      'was read with the day first, which is ambiguous: read the other way, the answer is 1',
    );
  });

  test('columns of one name are told apart by the row above', async () => {
    const book = {
      A: [
        [null, 2024, null, 2025],
        ['Shop', 'Units', 'Sales', 'Units', 'Sales'],
        ['a', 1, 10, 2, 20],
        ['b', 3, 30, 4, 40],
      ],
    };
    expect(await sum(book, { column: '2025 Sales' })).toContain('is 60 (');
    await expect(sum(book, { column: 'Sales' })).rejects.toThrow('2024 Sales, 2025 Units, 2025 Sales');
  });

  test('dates that lost their format are still dates', async () => {
    expect(await sum('Date,Amount\n45672,1\n45691,2\n', where(['Date', '=', '2025-02-03']))).toContain('is 2 (');
  });

  test('many rows that start with Total are data', async () => {
    const rows = Array.from({ length: 20_000 }, (_, at) => (at % 2 ? 'Total care,3' : 'Soap,2'));
    expect(await sum(`Item,Amount\n${rows.join('\n')}`)).toContain('is 50,000 (20,000 rows');
  });

  test('a sum is exact in any locale and layout', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 2 }),
        fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE', 'pt-BR'),
        fc.constantFrom({}, { style: 'currency', currency: 'EUR' }),
        fc.constantFrom(...',;\t'),
        fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
        async (cents, locale, style, mark, [title, gaps, total]) => {
          const written = (value) => (value / 100).toLocaleString(locale, { ...style, minimumFractionDigits: 2 });
          const line = (label, value) =>
            label + mark + (written(value).includes(mark) ? `"${written(value)}"` : written(value));
          const all = cents.reduce((a, b) => a + b);
          const lines = [
            ...(title ? ['Yearly report', ''] : []),
            `Item${mark}Amount`,
            ...cents.map((value) => line('thing', value) + (gaps ? '\n' : '')),
            ...(total ? [line('Total', all)] : []),
          ];
          const expected = (all / 100).toLocaleString('en', { minimumFractionDigits: 2 });
          expect(await sum(lines.join('\n'))).toContain(`is ${expected} (${cents.length} rows`);
        },
      ),
      SEEDED,
    ));

  test('any text is a table, or is refused with a cause', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...',;\n\n"', 'Total', 'Amount', '1.234', '1,5', '01/02/2025', ' ', 'x:'), {
          maxLength: 40,
          size: 'max',
        }),
        fc.constantFrom('describe', 'rows', 'count', 'sum', 'average', 'max'),
        async (pieces, operation) => {
          const outcome = await ask(pieces.join(''), { operation }).catch((error) => error);
          if (typeof outcome === 'string') expect(outcome).not.toMatch(/undefined|NaN/);
          else expect(outcome.code, outcome.stack).toBe('bad-input');
        },
      ),
      { ...SEEDED, numRuns: 1000 },
    ));
});

describe('values', () => {
  test.each([
    ['1.2E+3', '1,200'],
    ['12-', '-12'],
    ['−1 234,5 kr', '-1,234.5'],
    ['12,- €', '12'],
    ['9007199254740993', '9,007,199,254,740,993'],
  ])('%s is %s', (text, value) => {
    const number = readNumber(text);
    expect(formatDecimal(number['.'] ?? number[','])).toBe(value);
  });

  test.each(['2025-01-15', '1.2.3', 'A12', '12 apples', '555-0100', '1,23,4'])('%s is no number', (text) => {
    expect(readNumber(text)).toBeUndefined();
  });

  test('the quick ways to read a number agree with the full one', () =>
    fc.assert(
      fc.property(
        fc.array(fc.stringMatching(/^[-($]?[015]{1,3}([., ][05]{2,3}){0,2}( €|e1|\))?$/), {
          size: 'max',
          maxLength: 100,
        }),
        fc.constantFrom('.', ','),
        (texts, mark) => {
          const reader = new CellReader({ type: 'number', mark });
          for (const text of texts) {
            const number = readNumber(text);
            const value = number ? toNumber(number[mark] ?? number['.'] ?? number[',']) : null;
            expect(reader.read({ text }, {}) === value, text).toBe(true);
          }
        },
      ),
      SEEDED,
    ));

  test('a date reads back as its locale writes it', () =>
    fc.assert(
      fc.property(
        fc.date({ min: new Date('1951-01-01'), max: new Date('2049-01-01'), noInvalidDate: true }),
        fc.constantFrom('en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'nl', 'pt-BR', 'ja'),
        fc.constantFrom('short', 'medium', 'long'),
        (date, locale, dateStyle) => {
          const read = readDate(date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' }));
          expect(read?.[locale === 'en-US' ? 'month' : 'day']).toBe(date.toISOString().slice(0, 10));
        },
      ),
      { ...SEEDED, numRuns: 1000 },
    ));
});

describe('sheets as people lay them out', () => {
  const book = (rows, layout) => xlsxOf({ A: rows }, layout);
  const HEADER = ['Item', 'Amount'];

  test('amounts whose formats have different currencies are not added without a word', async () => {
    const rows = [HEADER, ['Hotel', { value: 100, format: '"$"0' }], ['Train', { value: 50, format: '[$€-407]0' }]];
    expect(await sum(book(rows))).toContain('mixes $ and €');
  });

  test('a second table is not added to the first', async () => {
    const rows = [
      ['Income', 'Amount'],
      ['Pay', 3000],
      ['Gift', 50],
      [],
      ['Expenses', 'Amount'],
      ['Rent', 900],
      ['Food', 300],
    ];
    expect(await sum(book(rows))).toMatch(/is 3,050 .*not included: Expenses/);
  });

  test('an amount that looks like a year does not start a table', async () => {
    expect(await sum(book([HEADER, ['Food', 300], ['Power', 60], [], ['Rent', 2000], ['Water', 40]]))).toContain(
      'is 2,400',
    );
  });

  test('a column of remarks without a name does not hide the first rows', async () => {
    const rows = [
      HEADER,
      ['Tap', 1],
      ['Door', 2],
      ...['Roof', 'Wall', 'Gate', 'Pipe'].map((item) => [item, 3, 'to be paid']),
    ];
    expect(await ask(book(rows), { operation: 'count' })).toContain('There are 6 rows');
  });

  test('a year that is merged down counts for each row, and an amount once', async () => {
    const rows = [
      ['Year', 'Item', 'Amount'],
      [2025, 'a', 150],
      [null, 'b', 50],
      [null, 'c', null],
      [2026, 'd', 7],
    ];
    expect(await sum(book(rows, { merges: ['A2:A4', 'C3:C4'] }), where(['Year', '=', 2025]))).toContain('is 200');
  });

  test('notes straight under a table are not rows', async () => {
    const csv = 'Clinic,Beds\nNorth,4\nSouth,5\nEast,6\nNote: figures are for May\nSource: the board\n';
    expect(await ask(csv, { operation: 'count' })).toContain('There are 3 rows');
  });

  test.each([
    ['as in a pivot table', 75, 50],
    ['with formulas', { formula: 'B3+B4', value: 75 }, { formula: 'SUM(B6:B7)', value: 50 }],
  ])('rows that sum up their group %s are not counted twice', async (_, food, travel) => {
    const rows = [HEADER, ['Food', food], ['Bread', 30], ['Milk', 45], ['Travel', travel], ['Bus', 20], ['Taxi', 30]];
    expect(await sum(book([...rows, ['Grand Total', 125]]))).toContain('is 125 (4 rows');
  });

  test('a total that is not the sum of its rows is pointed out', async () => {
    expect(await sum('Item,Amount\na,1\nb,2\nTotal,4\n')).toMatch(/is 3 .*own total differs/);
  });

  test('hidden rows are counted and named, and can be left out', async () => {
    const filtered = book([HEADER, ['a', 5], ['b', 20], ['c', 10]], { hiddenRows: [3] });
    expect(await sum(filtered)).toMatch(/is 35 .*1 hidden row/);
    expect(await sum(filtered, where(['Hidden', '=', 'no']))).toContain('is 15');
  });
});
