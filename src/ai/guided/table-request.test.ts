import fc from 'fast-check';
import { expect, test } from 'vitest';
import { periodsIn } from './periods';
import { columnLackingYear, conditionsIn, groupIn, namedColumns, operationIn, ordersArithmetic } from './table-request';

const amount = { name: 'Amount (EUR)', type: 'number' };
const sheet = {
  rows: 9,
  columns: [
    { name: 'Date', type: 'date' },
    { name: 'Category', type: 'text', values: ['Groceries', 'Rent', 'Car', 'Car insurance', 'IT', 'Total'] },
    { name: 'Shop', type: 'text', values: ['Corner Market', 'Café 2000'] },
    { name: 'Units', type: 'number' },
    amount,
  ],
};
const conditions = (question, table = sheet) =>
  conditionsIn(table, question, amount, '2025')
    .map((all) => all.map(({ column, op, value }) => `${column} ${op} ${value}`).join(', '))
    .join(' | ');

test.each([
  ['How much did I spend?', 'sum'],
  ['Add up the amounts', 'sum'],
  ['¿Cuánto gasté?', 'sum'],
  ['How many rows are there in total?', 'count'],
  ['¿Cuántos cuestan como máximo 5?', 'count'],
  ['What is the mean amount?', 'average'],
  ['Total for social media', 'sum'],
  ['Which was the most expensive?', 'max'],
  ['The cheapest one', 'min'],
  ['What does this column mean?', undefined],
  ['Summarise it', undefined],
])('"%s" asks for %s', (question, operation) => {
  expect(operationIn(question)).toBe(operation);
});

test.each([
  ['What is the total, if it may be known?', ''],
  ['Total for groceries at the corner market', 'Shop = Corner Market, Category = Groceries'],
  ['Total for car insurance', 'Category = Car insurance'],
  ['Total for IT', 'Category = IT'],
  ['Total without the rent', 'Category != Rent'],
  ['Total for rent and groceries', 'Category = Groceries | Category = Rent'],
  ['Total at cafe 2000', 'Shop = Café 2000'],
  ['Total of those over €2000', 'Amount (EUR) > 2000'],
  ['Total with at least 3 units', 'Units >= 3'],
  ['Total in 2024', 'Date >= 2024-01-01, Date < 2025-01-01'],
  ['Total in May', 'Date >= 2025-05-01, Date < 2025-06-01'],
  ['Total de diciembre de 2023', 'Date >= 2023-12-01, Date < 2024-01-01'],
  ['Total for March in 2023', 'Date >= 2023-03-01, Date < 2023-04-01'],
  ['Total for the second quarter', 'Date >= 2025-04-01, Date < 2025-07-01'],
  ['Total from November to February 2024', 'Date >= 2023-11-01, Date < 2024-03-01'],
  ['Total for January and March', 'Date >= 2025-01-01, Date < 2025-02-01 | Date >= 2025-03-01, Date < 2025-04-01'],
  ['Total since 2023', 'Date >= 2023-01-01'],
  ['Total before March', 'Date < 2025-03-01'],
])('%s', (question, wanted) => {
  expect(conditions(question)).toBe(wanted);
});

test.each([
  ['Add up my expenses', true],
  ['Can you add the amounts in a.csv together?', true],
  ['Sum the prices in a.csv', true],
  ['Add up to three names to a.txt', false],
  ['Add the line to a.txt: wake up', false],
  ['Add "add up the bills" to a.txt', false],
  ['Write the total to a.txt', false],
])('"%s" is an order to calculate: %s', (request, wanted) => {
  expect([ordersArithmetic(request), !wanted || operationIn(request) === 'sum']).toEqual([wanted, true]);
});

test('a column of years stands in for dates', () => {
  const years = { rows: 1, columns: [{ name: 'Year', type: 'number' }, amount] };
  expect(conditions('Total in 2024', years)).toBe('Year >= 2024, Year < 2025');
});

test('"last month" and "this year" count from today', () => {
  const at = (question) => periodsIn(question, undefined, new Date(2025, 0, 31));
  expect([at('Total last month'), at('Total this year')]).toEqual([
    [{ from: 2025 * 12 - 1, until: 2025 * 12 }],
    [{ from: 2025 * 12, until: 2026 * 12 }],
  ]);
  expect(
    ['in March', 'in March 2024', 'last month', 'ever'].map((text) => columnLackingYear(sheet, text)?.name),
  ).toEqual(['Date', undefined, undefined, undefined]);
});

test('columns are found by their words', () => {
  expect([namedColumns(sheet.columns, 'the amounts'), groupIn(sheet, 'Total for each shop').name]).toEqual([
    [amount],
    'Shop',
  ]);
});

test('whatever is asked, a condition is on a real column, with a real value if that is text', () => {
  const word = fc.oneof(fc.string(), fc.constantFrom(...'rent not over 5 May q1 2024 to since car and ( *'.split(' ')));
  const property = fc.property(fc.array(word), (said) => {
    for (const { column, value } of conditionsIn(sheet, said.join(' '), amount, '2025').flat()) {
      const { values, type } = sheet.columns.find(({ name }) => name === column);
      expect(values?.includes(value) ?? (type === 'date' ? /^\d{4}-\d\d-01$/ : /^-?\d/).test(value)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
