import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { database, load } from '../../../../tests/support/tables';
import { describeTables, querySql } from './query';
import { sqlOf, tokensOf } from './tokens';

const SEEDED = { seed: 13, numRuns: 100 };
const CLUB = {
  'members.csv': 'name,joined,team\nAna,2020,Rowing\nBo,2021,Sailing\nCy,2021,rowing\nDee,2023,\n',
  'Accounts 2025.csv':
    'Club accounts\n\nname;Fee paid;order\nana;1.000,10 €;01.02.2025\nAna;0,20 €;15.02.2025\nBo;50,00 €;03.03.2025\nTotal;1.050,30 €;\n',
};

const query = async (sql, files = CLUB) => querySql(database, await load(files), sql);
const rows = async (sql, files) => (await query(sql, files)).rows;
const text = async (sql, files) => (await query(sql, files)).text;
const described = async (files) => describeTables(database, await load(files));
const lines = (amount, line) => Array.from({ length: amount }, (_, at) => `${line(at)}\n`).join('');

describe('queries', () => {
  test('joins without regard to case, and says what it left out', async () => {
    const sql = `SELECT m.name, sum("Fee paid") AS paid, max("order") FROM members m
      JOIN "Accounts 2025" a ON a.name = m.name GROUP BY 1 ORDER BY paid DESC LIMIT 5;`;
    expect(await query(sql)).toEqual({
      text: 'name | paid | max("order")\nAna | 1000.3 | 2025-02-15\nBo | 50 | 2025-03-03\n(Accounts_2025: the Total row was left out; Fee paid is in €.)',
      columns: ['name', 'paid', 'max("order")'],
      rows: [
        ['Ana', 1000.3, '2025-02-15'],
        ['Bo', 50, '2025-03-03'],
      ],
      places: [
        { file: 'members.csv', line: 2 },
        { file: 'Accounts 2025.csv', line: 4 },
      ],
    });
  });

  test.each([
    ["SELECT name FROM members WHERE team = 'ROWING' ORDER BY name DESC", ['Cy', 'Ana']],
    ["SELECT name FROM members WHERE joined > '2021'", ['Dee']],
    ['SELECT sum("Fee paid") OVER (ORDER BY "order") FROM Accounts_2025', [1000.1, 1000.3, 1050.3]],
    ['SELECT sum(joined) FILTER (WHERE joined > 2021) OVER w FROM members WINDOW w AS () LIMIT 1', [2023]],
    ['WITH total(n) AS (SELECT count(*) FROM members) SELECT n FROM total', [4]],
    ["SELECT max(order) FROM Accounts_2025 WHERE name IN ('Ana') GROUP BY name ORDER BY order", ['2025-02-15']],
    ['SELECT day("order") FROM Accounts_2025 WHERE YEAR("order") = 2025 AND month("order") = 2', [1, 15]],
    ['WITH members AS (SELECT 1 AS n) SELECT n FROM members', [1]],
    ['SELECT count(*) FROM members, Accounts_2025 -- all pairs', [12]],
    ["```sql\nSELECT 'a/b; sum(c)'\n```", ['a/b; sum(c)']],
  ])('%s', async (sql, expected) => expect((await rows(sql)).flat()).toEqual(expected));

  test('a long result keeps its order, and says how many rows were left out', async () => {
    const result = await query('SELECT n FROM a ORDER BY n DESC', { 'a.csv': `n\n${lines(1200, (at) => at + 1)}` });
    expect(result.rows).toHaveLength(50);
    expect(result.text).toMatch(/^n\n1200\n1199\n[^]*\n1151\n\(1,150 more rows left out, of 1,200\.\)$/);
  });

  test('no rows gives the values that there are', async () => {
    expect(await text("SELECT joined FROM members WHERE team = 'row'")).toBe("No rows.\nteam has 'Rowing', 'Sailing'.");
    expect(await text("SELECT count(*) FROM members WHERE team = 'row'")).toContain("0\nteam has 'Rowing'");
  });

  test.each([
    ["SELECT sum(joined) FROM members WHERE name = 'sailing'", "'sailing' is in the column team, not in name."],
    ["SELECT count(*) FROM members m WHERE m.name LIKE '%row%'", "'%row%' is in the column team, not in name."],
    ["SELECT name FROM members WHERE team = 'Rowing' AND name = 'Bo'", undefined],
    ["SELECT name FROM members WHERE name = 'O''Neil'", undefined],
  ])('%s says where its text does stand: %s', async (sql, line) =>
    expect((await text(sql)).split('\n').find((one) => one.includes('is in the column'))).toBe(line),
  );

  test.each([
    ['EXTRACT(MONTH FROM day)', 3],
    ["extract(year from DATE_TRUNC('month', day))", 2026],
    ["DATE_PART('day', day)", 14],
    ['MONTH(day) + YEAR(day)', 2029],
    ["DATE_TRUNC('month', day)", '2026-03-01'],
    ["'MONTH(day)'", 'MONTH(day)'],
  ])("another database's %s works", async (expression, value) =>
    expect(await rows(`SELECT ${expression} FROM t`, { 't.csv': 'day,cost\n2026-03-14,5\n' })).toEqual([[value]]),
  );

  test('a column in single quotes is added up, and text that is compared stays text', async () =>
    expect(
      await rows("SELECT sum('in'), avg('OUT') FROM a WHERE kind = 'in'", {
        'a.csv': 'kind,in,out\nin,5,1\nin,7,3\nout,1,1\n',
      }),
    ).toEqual([[12, 2]]));

  test('an error comes with the tables, and a misspelt name in quotes is one', () =>
    expect(query('SELECT "nme" FROM members', { 'members.csv': CLUB['members.csv'] })).rejects.toThrow(
      /^SQL error: no such column: "nme".*\nTable members\(name TEXT, joined NUMBER, team TEXT\), 4 rows\nAna \| 2020 \| Rowing\nBo \| 2021 \| Sailing$/,
    ));

  test.each([
    ["ATTACH 'other.db' AS other", 'ATTACH'],
    ['/* c */ pragma query_only = off', 'PRAGMA'],
    ["VACUUM INTO 'copy.db'", 'VACUUM'],
    ['DELETE FROM members', 'DELETE'],
    ['WITH a(n) AS (SELECT 1) UPDATE members SET joined = 1', 'UPDATE'],
    ['SELECT 1; DROP TABLE members', 'More than one statement'],
    ["SELECT load_extension('x')", 'load_extension'],
    ['SELECT * FROM pragma_database_list', 'pragma_database_list'],
  ])('%s is refused', (sql, cause) => expect(query(sql)).rejects.toThrow(`${cause} is not allowed.`));

  test('any SQL gives rows or a cause, and changes nothing', async () => {
    const files = await load(CLUB);
    const pieces = 'SELECT WITH FROM members name * sum ( ) / 1 , ; \' " -- /* AS DELETE OVER . csv'.split(' ');
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces)), (words) => {
        const sql = `SELECT ${words.join(' ')}`;
        expect(sqlOf(tokensOf(`${sql}\n*/x`))).toBe(`${sql}\n*/x`);
        try {
          querySql(database, files, sql);
        } catch (error) {
          expect(error.code, error.stack).toBe('bad-input');
        }
      }),
      { ...SEEDED, numRuns: 500 },
    );
    expect(querySql(database, files, 'SELECT count(*) FROM members').rows).toEqual([[4]]);
  });
});

describe('arithmetic', () => {
  test.each([
    ['240 * 1.1', '264'],
    ['0.1 + 0.2', '0.3'],
    ['1250.10 - 1250', '0.1'],
    ['7 / 2', '3.5'],
    ['100 / 3', '33.333333'],
    ['1 / 3000000', '3.33333e-7'],
    ['12345678901234.56 / 1', '12345678901234.56'],
    ['9007199254740993', '9007199254740993'],
  ])('%s is %s', async (sum, value) => expect(await text(`SELECT ${sum}`, {})).toBe(`${sum}\n${value}`));

  test('whole numbers divide, and a sum equals what it is on paper', async () => {
    const files = { 'a.csv': 'item,a,b,x\np,7,2,0.1\nq,1,4,0.2\n' };
    expect(await rows('SELECT a / b FROM a', files)).toEqual([[3.5], [0.25]]);
    expect(await rows('SELECT sum(a) / count(*) / 8, sum(x) = 0.3 FROM a', files)).toEqual([[0.5, 1]]);
  });

  test('sums and differences of money are exact', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.integer(), fc.integer()), { minLength: 1, size: 'medium' }),
        async (cents) => {
          const csv = `item,due,paid\n${lines(cents.length, (at) => ['x', ...cents[at].map((c) => (c / 100).toFixed(2))])}`;
          const owed = cents.reduce((sum, [due, paid]) => sum + due - paid, 0) / 100;
          expect(await rows('SELECT sum(due - paid), sum(due) - sum(paid) FROM a', { 'a.csv': csv })).toEqual([
            [owed, owed],
          ]);
        },
      ),
      SEEDED,
    ));
});

describe('names', () => {
  test.each([
    '"Accounts 2025"',
    'accounts_2025',
    'Accounts2025',
    'Accounts 2025',
    'Accounts_2025.csv',
    'accounts_2025_csv a',
    '[Accounts 2025.csv]',
    "'Accounts 2025.csv'",
  ])('FROM %s', async (name) => expect(await rows(`SELECT count(*) FROM ${name} WHERE 1`)).toEqual([[3]]));

  test('a workbook is its first sheet with data, and each sheet has a name', async () => {
    const book = { 'my-book.xlsx': { Cover: [['Report']], 'Q 1': [['n'], [1]], Q2: [['n'], [2]] } };
    const sql = ['my_book', 'my_book_q_1', '"my-book_Q2"', 'Q2'].map((name) => `(SELECT n FROM ${name})`).join();
    expect(await rows(`SELECT ${sql}`, book)).toEqual([[1, 1, 2, 2]]);
    expect((await described(book)).tables.map(({ name }) => name)).toEqual(['my_book_Q_1', 'my_book_Q2']);
  });

  test('files of one name are told apart by folder or extension', async () => {
    const files = { 'old/sales.csv': 'n\n1\n', 'new/sales.csv': 'n\n2\n', 'sales.json': '[{"n":3}]' };
    expect(await rows('SELECT * FROM old_sales, new/sales.csv, sales_json', files)).toEqual([[1, 2, 3]]);
    await expect(query('SELECT * FROM sales', files)).rejects.toThrow(
      'Use one of these names: "old_sales" (old/sales.csv), "new_sales" (new/sales.csv), "sales_json" (sales.json).',
    );
  });

  test('every name that is described works as it is written', () => {
    const name = fc
      .array(
        fc.constantFrom(
          'order',
          'null',
          'true',
          'Año',
          '2',
          ' ',
          '-',
          '_',
          'Key',
          'key',
          '表',
          "'",
          'select',
          'sqlite_',
        ),
        {
          minLength: 1,
          maxLength: 3,
        },
      )
      .map((parts) => parts.join(''));
    return fc.assert(
      fc.asyncProperty(fc.uniqueArray(name, { minLength: 1, maxLength: 3 }), name, async (names, column) => {
        const files = await load(
          Object.fromEntries(names.map((each, at) => [`${each}.json`, JSON.stringify([{ [column]: at + 5 }])])),
        );
        const tables = [...describeTables(database, files).text.matchAll(/^Table (.+)\((.+) NUMBER\)/gm)];
        const values = tables.map(
          ([, table, field]) => querySql(database, files, `SELECT ${field} FROM ${table}`).rows,
        );
        expect(values).toEqual(names.map((_, at) => [[at + 5]]));
      }),
      { ...SEEDED, numRuns: 200 },
    );
  });
});

describe('reading', () => {
  test('describes a table in a line, with three rows', async () => {
    expect(await described({ 'members.csv': CLUB['members.csv'] })).toMatchObject({
      text:
        'Table members(name TEXT, joined NUMBER, team TEXT), 4 rows\nAna | 2020 | Rowing\nBo | 2021 | Sailing\nCy | 2021 | rowing\n' +
        "team 'Rowing': 2 rows\nteam 'Sailing': 1 row",
      tables: [{ name: 'members', file: 'members.csv', rows: 4, columns: [{ name: 'name', type: 'TEXT' }, {}, {}] }],
    });
    expect((await described(CLUB)).text).toContain(
      'Table Accounts_2025(name TEXT, "Fee paid" NUMBER, "order" DATE), 3 rows',
    );
  });

  test('gives the sums of amounts, in all and by a column with few values, and names the values of others', async () => {
    const file = `kind,shop,price\n${lines(9, (at) => `${at < 7 ? 'tool' : 'toy'},${at % 2 ? 'a' : 'b'},0.1`)}`;
    expect((await described({ 'a.csv': file })).text.split('\n').slice(4)).toEqual([
      expect.stringMatching(/^shop has 'b'.* 'a'/),
      'Total of "price": 0.9, average 0.1, from 0.1 to 0.1',
      "kind 'tool': 7 rows, total price 0.7",
      "kind 'toy': 2 rows, total price 0.2",
    ]);
  });

  test('amounts in several units get no total', async () => {
    const { tables } = await described({ 'a.csv': 'item,price,n\na,€5,1\nb,$7,2\nc,€1,3\nd,$2,4\n' });
    expect(tables[0].totals).toEqual(['Total of "n": 10, average 2.5, from 1 to 4']);
  });

  test.each([
    ['6,7,8,9', []],
    ['6,7,8,20', ['Total of "n": 41, average 10.25, from 6 to 20']],
  ])('a first column of %s has the totals %j', async (values, totals) => {
    const { tables } = await described({ 'a.csv': `n,item\n${values.replaceAll(',', ',x\n')},x\n` });
    expect(tables[0].totals.slice(0, 1)).toEqual(totals);
  });

  test('codes and phone numbers stay text', async () => {
    const csv = 'code,contact,Phone,card\n007,+4712345678,555 123 456,4111111111111111111\n12,47123456,555 123 457,4\n';
    expect((await rows('SELECT * FROM a', { 'a.csv': csv }))[0]).toEqual(csv.split('\n')[1].split(','));
  });

  test('a JSON array of objects has no title or total', async () => {
    const json = JSON.stringify([
      { item: 'a', cost: 1.234 },
      { item: 'Total', cost: 1.234, paid: true },
    ]);
    expect(await text('SELECT * FROM a', { 'a.json': json })).toBe(
      'item | cost | paid\na | 1.234 | \nTotal | 1.234 | true',
    );
    await expect(query('SELECT 1', { 'a.json': '{"a":1}' })).rejects.toThrow('a.json is not a JSON array of objects.');
  });

  test('says what it assumed about the columns that are used', async () => {
    const files = { 'a.csv': 'item;cost;weight\na;$5;1.200\nb;€2;3.400\nc;ask Bo;\n' };
    expect(await text('SELECT sum(cost) FROM a', files)).toBe(
      'sum(cost)\n7\n(a: 1 cell of cost is not a number and was left out: "ask Bo" on line 4; cost mixes $ and €, which were not converted.)',
    );
    expect(await text('SELECT sum(weight), sum(item) FROM a', files)).toContain(
      '(a: item is text, so its sum or average may be wrong; the point in 1.200 was read as a decimal point, which is ambiguous.)',
    );
    expect((await rows('SELECT cost_text FROM a', files)).flat()).toEqual(['$5', '€2', 'ask Bo']);
  });

  test.each([
    ['a decimal comma', '1.200', '0,5', 1200],
    ['the month first', '01/02/2025', '01/30/2025', '2025-01-02'],
    ['a code', '12', '007', '12'],
    ['the only value', '', '5', null],
    ['the only number', 'n/a', '5', null],
  ])('%s far down a file counts for all of it', async (_, usual, late, first) => {
    const csv = `item;x\n${lines(9000, (at) => `thing number ${at};${at === 6000 ? late : usual}`)}`;
    const result = await query('SELECT x, typeof(x) FROM a', { 'a.csv': csv });
    expect(result.rows[0][0]).toBe(first);
    expect(result.text).not.toContain('ambiguous');
    expect(await rows("SELECT count(x) FROM a WHERE item = 'thing number 6000'", { 'a.csv': csv })).toEqual([[1]]);
  });

  test('a row of units is not data', async () => {
    expect(await text('SELECT * FROM a', { 'a.csv': 'item,cost,weight\n,$,kg\np,1,2\n' })).toBe(
      'item | cost | weight\np | 1 | 2\n(a: the row of units ($, kg) was left out.)',
    );
    expect(await rows('SELECT count(*) FROM a', { 'a.csv': 'item,cost\np,free\nq,1\n' })).toEqual([[2]]);
  });

  test('subtotals and notes are left out of a long file', async () => {
    const section = `${lines(3000, () => 'a thing,0.10')}Subtotal,300.00\n`;
    const csv = `item,cost\n${section.repeat(3)}Total,900.00\n\nSource: the bank\n`;
    expect(await text('SELECT sum(cost) FROM a', { 'a.csv': csv })).toBe(
      'sum(cost)\n900\n(a: 4 Total rows were left out; 1 line of text under the table left out.)',
    );
  });

  test('cells come back wherever the pieces of a file end', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom('é', '€', ',', '"', '\n', 'x y'), { minLength: 8, maxLength: 20 }),
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.constantFrom('utf8', 'utf16le'),
        async (parts, end, encoding) => {
          const cell = `a${parts.join('')}z`;
          const csv = `\uFEFFnote,n\n${lines(6000, (at) => `"${cell.replaceAll('"', '""')}",${at}`)}`;
          const files = { 'a.csv': Buffer.from(csv.replaceAll('\n', end), encoding) };
          expect(await rows('SELECT note, count(*), sum(n) FROM a GROUP BY 1', files)).toEqual([
            [cell, 6000, 17_997_000],
          ]);
        },
      ),
      { ...SEEDED, numRuns: 20 },
    ));
});
