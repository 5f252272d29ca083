import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copiedDayIn, withChoicesBracketed, withJoin } from './calculate-sql';

test.each([
  ["y = 2025 AND shop = 'a' OR shop = 'b';", "y = 2025 AND (shop = 'a' OR shop = 'b');"],
  ["shop LIKE 'a%' or shop = 'it''s' and y = 2", "(shop LIKE 'a%' or shop = 'it''s') and y = 2"],
  ['y = 1 AND "a b" = 2 OR "a b" = 3.5 GROUP BY y', 'y = 1 AND ("a b" = 2 OR "a b" = 3.5) GROUP BY y'],
])('the choices in %j are bracketed', (written, expected) => {
  expect(withChoicesBracketed(`SELECT * FROM t WHERE ${written}`)).toBe(`SELECT * FROM t WHERE ${expected}`);
});

test.each([
  "shop = 'a' OR shop = 'b'",
  "y = 1 AND shop = 'a' OR town = 'b'",
  'a = 1 AND b = 1 OR b = 2 AND a = 2',
  "note = 'x AND b = 1 OR b = 2 '",
  "y = 1 AND (shop = 'a' OR shop = 'b')",
])('%j stays as it is', (written) => {
  const sql = `SELECT * FROM t WHERE ${written}`;
  expect(withChoicesBracketed(sql)).toBe(sql);
});

test('bracketing adds nothing but pairs of brackets, and only once', () => {
  const unit = fc.constantFrom(' WHERE ', ' AND ', ' OR ', 'a = 1', "b = 'x'", "'", ' ');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 20 }), (sql) => {
      const mended = withChoicesBracketed(sql);
      expect(mended.replace(/\(([^()]*)\)/g, '$1')).toBe(sql);
      expect(withChoicesBracketed(mended)).toBe(mended);
    }),
    { seed: 1, numRuns: 500 },
  );
});

const TABLES = [
  { name: 'loans', text: 'who,due\nAna,2025-01-02\nBo,2025-02-03\nAna,2025-03-04' },
  { name: 'people', text: 'name,phone\nAna,1\nBo,2\nCy,3' },
  { name: 'fines', text: 'name,owed\nAna,4\nBo,5' },
];

test.each([
  ['SELECT phone FROM loans', 'SELECT phone FROM "loans" LEFT JOIN "people" ON "loans"."who" = "people"."name"'],
  ['SELECT owed FROM "People" WHERE 1;', 'SELECT owed FROM "people" LEFT JOIN "fines" USING ("name") WHERE 1;'],
  ['SELECT l.phone FROM loans l', undefined],
  ['SELECT 1 FROM loans JOIN people WHERE who IN (SELECT name FROM fines WHERE 1)', undefined],
  ['SELECT 1 FROM others', undefined],
])('%j is joined as %j', (sql, expected) => {
  expect(withJoin(sql, TABLES)).toBe(expected);
});

test('no join repeats a row', () => {
  expect(withJoin('SELECT due FROM people', TABLES.slice(0, 2))).toBeUndefined();
});

test.each([
  ["day = '2025-09-06'", 'september 2025', '2025-09-06'],
  ["day = '2025-09-06'", 'on 6 september', undefined],
  ["day >= '2025-09-06'", 'september 2025', undefined],
  ["day = '2025-09-13'", 'last saturday', undefined],
])('in %s for %j, the day that was copied from a sample is %s', (sql, message, day) => {
  expect(copiedDayIn(sql, '2025-09-06 | 10', message)).toBe(day);
});
