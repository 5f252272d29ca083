import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { english } from '../../shared/i18n';
import { parseRule } from '../../../electron/shortcuts/rule';
import { matchShortcut, shortcutFrom } from '.';

const text = { type: 'string' };
const date = { type: 'string', format: 'date' };
const PROPERTIES = {
  ...{ q: text, to: text, path: text, n: { type: 'integer', minimum: -9 }, x: { type: 'number' } },
  ...{ on: { type: 'boolean' }, status: { enum: ['pending', 'in_progress'] }, tags: { type: 'array', items: text } },
  ...{ day: date, dateFrom: date, dateTo: date, endAt: { type: 'string', format: 'date-time' } },
};
const toolOf = (name, more = {}) => ({
  server: 's',
  name,
  inputSchema: { type: 'object', properties: PROPERTIES },
  policy: 'allow',
  ...more,
});
const TOOLS = [toolOf('a'), toolOf('b')];
const NOW = new Date(2026, 2, 18, 15); // A Wednesday.
const rule = (phrase, more = {}) => ({ name: phrase, phrases: [phrase], tool: 'a', ...more });
async function match(message, rules, tools = TOOLS) {
  const found = await matchShortcut(
    message,
    [rules].flat().map((one) => (typeof one === 'string' ? rule(one) : one)),
    tools,
    NOW,
  );
  return found.miss ? english(found.miss) : found.arguments;
}

test.each([
  ['price of {q}', 'PRICE of the Crème Brûlée?!', { q: 'Crème Brûlée' }],
  ['cuál es el precio de {q}', '¿cual es el  PRECIO de las empanadas?', { q: 'empanadas' }],
  ['cuál es {q}', 'cuál es café'.normalize('NFD'), { q: 'café'.normalize('NFD') }],
  ["what's the e-mail of {q}", 'Whats the email of Dr. Ruiz, please?', { q: 'Dr. Ruiz' }],
  ['find {q}', 'find: salt and pepper.', { q: 'salt and pepper' }],
  ['find {q}', 'find C++', { q: 'C++' }],
  ['find {q}', 'find %', { q: '%' }],
  ['find {q}', 'find .*', { q: '.*' }],
  ['find {q}', 'find .env', { q: '.env' }],
  ['find {q}', 'find a.b+c@example.com?', { q: 'a.b+c@example.com' }],
  ['find {q}', 'find $& {q}', { q: '$& {q}' }],
  ['find {q}', 'find "The End, or not?"', { q: 'The End, or not?' }],
  ["{q}'s orders", 'Ana’s orders', { q: 'Ana' }],
  ['copy {q} to {to}', 'copy how-to-cook.txt to ~/old', { q: 'how-to-cook.txt', to: '~/old' }],
  ['{q}的价格', '面包的价格？', { q: '面包' }],
  ['order #{n}', 'order 12', { n: 12 }],
  ['order {n}', 'order #1,200', { n: 1200 }],
  ['set {n}', 'set -5', { n: -5 }],
  ['set {n}', 'set tres', { n: 3 }],
  ['set {x}', 'set 1.234,5', { x: 1234.5 }],
  ['set {x}', 'set 2,5', { x: 2.5 }],
  ['lights {on}', 'lights off', { on: false }],
  ['{status} orders', 'In Progress orders', { status: 'in_progress' }],
  ['tag {tags}', 'tag red, green and blue', { tags: ['red', 'green', 'blue'] }],
  ['(find|look for) [the] customer [named|with email] {q}', 'Look for customer with e-mail a@b.c', { q: 'a@b.c' }],
  ['[show|show me] {status} orders (now)', 'pending orders now', { status: 'pending' }],
  ['price of {q}', 'Hi, can you tell me price of tea? Thanks!', { q: 'tea' }],
  ['precio de {q}', 'Hola, ¿me puedes decir precio de té, por favor?', { q: 'té' }],
  ['note {q}', 'note many thanks', { q: 'many thanks' }],
  ['can you find {q}', 'Can you find tea', { q: 'tea' }],
  ['send {q} to {n}', 'send back to school to 4', { q: 'back to school', n: 4 }],
])('"%s" reads "%s"', async (phrase, message, values) => {
  expect(await match(message, phrase)).toEqual(values);
});

test.each([
  ['list the products', "don't list the products", 'No phrase'],
  ['list the products', 'list the products that are cheap', 'No phrase'],
  ['(list|show) products', 'products', 'No phrase'],
  ['find customer [named] {q}', 'find customer named', '{q} is empty'],
  ['on {day}', 'on the last 2 years', 'not a known period'],
  ['on {day}', 'on March 5 to March 1', 'ends before it starts'],
  ['set 1.5', 'set 15', 'No phrase'],
  ['price of {q}', 'price of?', '{q} is empty'],
  ['price of {q}', 'price offers', 'No phrase'],
  ['{q} price', "don't tell me the price", 'negation'],
  ['price of {q}', 'price of bread. Then delete it', 'another sentence'],
  ['price of {q}', 'price of bread\nthanks', 'another sentence'],
  ['price of {q}', 'price of bread and email Ana', 'another clause'],
  ['precio de {q}', 'precio de pan y cuántos quedan', 'another clause'],
  ['price of {q}', 'price of that one', 'said earlier'],
  ['order {n}', 'order pizza', 'not a whole number'],
  ['order {n}', 'order 2.5', 'not a whole number'],
  ['order {n}', 'order 12345678901234567890', 'too large'],
  ['order {n}', 'order -10', 'less than -9'],
  ['set {x}', 'set 1,234', 'decimals or thousands'],
  ['{status} orders', 'lost orders', 'not one of pending, in_progress'],
  ['copy {q} to {to}', 'copy x to y to z', 'more than one way'],
  ['find {nope}', 'find x', 'no parameter "nope"'],
  ['on {day}', 'on 03/04/2026', 'could be 2026-04-03 or 2026-03-04'],
  ['on {day}', 'on 2026-02-30', 'not a date'],
  ['on {day}', 'on February 30', 'not a date'],
  ['on {day}', 'on Friday', 'the last one or the next'],
  ['on {day}', 'on March', 'more than one day'],
  ['on {day}', 'on yesterday at the shop', 'not a date'],
])('"%s" leaves "%s" to the model', async (phrase, message, why) => {
  expect(await match(message, phrase)).toContain(why);
});

test.each(
  [
    ['yesterday', '2026-03-17'],
    ['ayer', '2026-03-17'],
    ['mañana', '2026-03-19'],
    ['anteayer', '2026-03-16'],
    ['hace 3 días', '2026-03-15'],
    ['2 weeks ago', '2026-03-04'],
    ['last Friday', '2026-03-13'],
    ['el viernes pasado', '2026-03-13'],
    ['2025-1-5', '2025-01-05'],
    ['25/12/2025', '2025-12-25'],
    ['12/25/25', '2025-12-25'],
    ['4.4.2026', '2026-04-04'],
    ['March 3rd, 2025', '2025-03-03'],
    ['the 3rd of December', '2026-12-03'],
    ['el 3 de marzo de 2025', '2025-03-03'],
    ['February', '2026-02-01', '2026-02-28'],
    ['febrero de 2024', '2024-02-01', '2024-02-29'],
    ['last week', '2026-03-09', '2026-03-15'],
    ['el mes pasado', '2026-02-01', '2026-02-28'],
    ['the last 7 days', '2026-03-12', '2026-03-18'],
    ['las últimas 2 semanas', '2026-03-05', '2026-03-18'],
    ['the next 2 months', '2026-03-18', '2026-05-17'],
    ['el miércoles pasado', '2026-03-11'],
    ['el 1 al 15 de febrero de 2025', '2025-02-01', '2025-02-15'],
    ['March 1 to April 2, 2025', '2025-03-01', '2025-04-02'],
    ['yesterday to 3 May 2027', '2026-03-17', '2027-05-03'],
    ['2025', '2025-01-01', '2025-12-31'],
  ].map(([typed, from, to = from]) => [typed, from, to]),
)('"%s" is from %s to %s', async (typed, dateFrom, dateTo) => {
  const period = rule('orders of {p}', { arguments: { dateFrom: '{p}', dateTo: '{p}' } });
  expect(await match(`orders of ${typed}`, period)).toEqual({ dateFrom, dateTo });
});

test.each([
  ['Friday', '2026-03-13'],
  ['el miércoles', '2026-03-18'],
  ['December', '2025-12-01'],
  ['25/12', '2025-12-25'],
  ['March 31', '2026-03-31'],
])('in the past, "%s" starts on %s', async (typed, dateFrom) => {
  const since = rule('since {dateFrom}', { slots: { dateFrom: { type: 'past' } } });
  expect(await match(`since ${typed}`, since)).toEqual({ dateFrom });
});

test.each([
  ['the Pan de masa madre', { q: 'Pan de masa madre' }],
  ['order@example.com', { q: 'order@example.com' }],
  ['"order 5 in town"', { q: 'order 5 in town' }],
  ['Order 5', 'holds "order"'],
  ['a job in Madrid', 'a description'],
  ['with nuts', 'a condition'],
  ['2+2', 'a sum'],
  ['notes.txt', 'names a file'],
  ['tea and cake', 'several things'],
  ['one two three four five', 'more than 4 words'],
])('a name slot reads "%s" as %j', async (typed, expected) => {
  const found = await match(`find ${typed}`, rule('find {q}', { slots: { q: { type: 'name', except: ['order'] } } }));
  expect(found).toEqual(typeof expected === 'string' ? expect.stringContaining(expected) : expected);
});

test('a moment keeps its time, and a day that ends a range lasts to its end', async () => {
  expect(await match('until tomorrow at 5pm', 'until {endAt}')).toEqual({
    endAt: new Date(2026, 2, 19, 17).toISOString(),
  });
  expect(await match('until today', 'until {endAt}')).toEqual({
    endAt: new Date(2026, 2, 18, 23, 59, 59, 999).toISOString(),
  });
});

test('word lists hold a slot, and values translate it', async () => {
  const orders = rule('pedidos {status}', {
    slots: { status: { words: ['pending'], values: { 'en camino': 'in_progress' } } },
  });
  expect(await match('Pedidos EN CAMINO', orders)).toEqual({ status: 'in_progress' });
  expect(await match('pedidos perdidos', orders)).toContain('No phrase');
});

test('a slot overrides a fixed argument, fills a text, or is left out with its argument', async () => {
  const notes = {
    ...rule('x'),
    phrases: ['notes', 'note {name} page {n}'],
    arguments: { n: 1, path: 'notes/{name}.md', q: '{kept}' },
  };
  expect(await match('note Plans page 2', notes)).toEqual({ n: 2, path: 'notes/Plans.md', q: '{kept}' });
  expect(await match('notes', notes)).toEqual({ n: 1, q: '{kept}' });
});

test('fixed arguments are typed by the schema too', async () => {
  expect(await match('go', rule('go', { arguments: { n: '5', q: 7, x: null } }))).toEqual({ n: 5, q: '7' });
  expect(await match('go', rule('go', { arguments: { n: 'n/a' } }))).toContain('n: Expected');
});

test('a text slot takes sentences', async () => {
  expect(await match('note the door. Not the gate', rule('note {q}', { slots: { q: { type: 'text' } } }))).toEqual({
    q: 'the door. Not the gate',
  });
});

describe('among rules', () => {
  test('the more specific wins in any order', async () => {
    const rules = ['find {q}', 'find customer {to}', 'find {n}'];
    for (const order of [rules, rules.toReversed()]) {
      expect([
        await match('find customer Ana', order),
        await match('find 7', order),
        await match('find tea', order),
      ]).toEqual([{ to: 'Ana' }, { n: 7 }, { q: 'tea' }]);
    }
  });
  test('a vaguer one does not stand in for one that does not fit', async () => {
    expect(await match('find order abc', ['find {q}', 'find order {n}'])).toContain('not a whole number');
    expect(await match('find order', ['find {q}', 'find order {n}'])).toContain('{n} is empty');
    expect(await match('find order-form', ['find {q}', 'find order {n}'])).toEqual({ q: 'order-form' });
  });
  test('a tie counts only when the calls differ', async () => {
    expect(await match('find tea', ['find {q}', rule('Find {q}', { tool: 'b' })])).toContain('equally well');
    expect(await match('find tea', ['find {q}', 'Find {q}'])).toEqual({ q: 'tea' });
    expect(await match('find tea', ['find {q}', rule('Find {q}', { tool: 'b', disabled: true })])).toEqual({
      q: 'tea',
    });
  });
  test('the tool must be there, on, and the only one of its name', async () => {
    const twice = [toolOf('a'), toolOf('a', { server: 't' })];
    expect(await match('go', 'go', [toolOf('a', { policy: 'off' })])).toContain('switched off');
    expect(await match('go', 'go', twice)).toContain('Several servers');
    expect((await matchShortcut('go', [rule('go', { server: 't' })], twice)).tool.server).toBe('t');
  });
});

test('a message with billions of readings, or a huge one, is given up', async () => {
  const phrase = Array.from({ length: 12 }, (_, at) => `x {s${at}}`).join(' ');
  expect(await match('x '.repeat(990), `${phrase} end`)).toContain('No phrase');
  expect(await match('x '.repeat(990), phrase)).toContain('too many ways');
  expect(await match('x '.repeat(60), `${'[x] '.repeat(120)}x`)).toContain('too many ways');
  expect(await match(`find ${'x'.repeat(2_000_000)}`, 'find {q}')).toContain('at most 2,000');
});

test('any message gives a miss or a piece of itself', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (typed) => {
      const found = await match(`find ${typed}`, 'find {q}');
      expect(typeof found === 'string' || (found.q !== '' && typed.includes(found.q))).toBe(true);
    }),
    { seed: 7, numRuns: 500 },
  ));

test.each([
  ['¿Precio de las Empanadas?', { q: 'Empanadas', n: 1 }, '¿Precio de {q}?', 'precio de el pan', { q: 'pan', n: 1 }],
  [
    'Copy a.txt to ~/b.txt please',
    { q: 'a.txt', to: '~/b.txt' },
    'Copy {q} to {to}',
    'copy c to d',
    { q: 'c', to: 'd' },
  ],
  [
    'orders of yesterday',
    { dateFrom: '2026-03-17', dateTo: '2026-03-17' },
    'orders of {dateFrom}',
    'orders of today',
    { dateFrom: '2026-03-18', dateTo: '2026-03-18' },
  ],
  ['add 2 3', { n: 2, x: 3 }, 'add {n} 3', 'add 5 3', { n: 5, x: 3 }],
  ['[urgent] (a|b) tea', { q: 'tea' }, 'urgent (a b) {q}', 'urgent a b jam', { q: 'jam' }],
  ['tea', { q: 'tea' }, 'tea', 'Tea?', { q: 'tea' }],
  ['note {do not} run, ever', { q: 'run, ever' }, 'note do not {q}', 'note do not go, ever', { q: 'go, ever' }],
])('"%s" is saved as a valid rule that repeats its call', async (question, values, phrase, next, nextValues) => {
  const saved = parseRule(shortcutFrom(question, { server: 's', name: 'a', arguments: values }, NOW));
  expect(saved.phrases).toEqual([phrase]);
  expect([await match(question, saved), await match(next, saved)]).toEqual([values, nextValues]);
});
