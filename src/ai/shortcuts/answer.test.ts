import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { answerFor } from './answer';

const data = (structuredContent) => ({ content: [], structuredContent });
const said = (text) => ({ content: [{ type: 'text', text }] });
const html = (children) => renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: [remarkGfm], children }));

test.each([
  [
    data({ total: 2, rows: [{ a: 1 }, { a: 2, b: ['x', 'y'] }] }),
    '- total: 2\n\nrows:\n\n| a | b |\n| --- | --- |\n| 1 |  |\n| 2 | x, y |',
  ],
  [said('["a_b", "c"]'), '- a_b\n- c'],
  [said('[]'), 'No results.'],
  [said(''), 'No results.'],
  [said('[FILE] a.txt'), '\\[FILE\\] a.txt'],
  [data({ content: 'one\n```\ntwo\n' }), '````\none\n```\ntwo\n````'],
])('without a template, %j is a table, a list or text', (result, answer) => {
  expect(answerFor(undefined, {}, result)).toBe(answer);
});

test.each([
  ['{total} for {q}: {rows.0.name}, {rows.length}', '2 for tea: A, 2'],
  ['{#rows}\n- {name} {price:2} ({total})\n{/rows}\nEnd', '- A 1.50 (2)\n- B 0.00 (2)\nEnd'],
  ['{#none}x{/none}{^none}Nothing{/none} {#tags}<{.}>{/tags} {tags}', 'Nothing <x><y> x, y'],
  ['{totl} {constructor} { x }', '{totl} {constructor} { x }'],
  ['{rows}', '| name | price |\n| --- | --- |\n| A | 1.5 |\n| B | 0 |'],
])('the template %j is filled in', (template, answer) => {
  const rows = [
    { name: 'A', price: 1.5 },
    { name: 'B', price: 0 },
  ];
  expect(answerFor(template, { q: 'tea' }, data({ total: 2, rows, none: [], tags: ['x', 'y'] }))).toBe(answer);
});

test('a long list says what it leaves out', () => {
  const rows = Array.from({ length: 5000 }, (_, n) => ({ n }));
  for (const template of [undefined, '{#rows}{n} {/rows}'])
    expect(answerFor(template, {}, data({ rows }))).toContain('4,800 more items');
});

test("a tool's text is shown as it is, and never acts as markup or as a template", () => {
  const pieces = [
    '*',
    '_',
    '`',
    '[a](b)',
    '![',
    ']',
    '<b>',
    '|',
    '\\',
    '#',
    '- ',
    '1. ',
    '>',
    '~~',
    '$',
    '&amp;',
    '\n',
    '    ',
    '=',
    '{v}',
    'a',
    '+',
    '-',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }), (chosen) => {
      const v = `${chosen.join('')}z`;
      const visible = renderToStaticMarkup(v).replace(/\s/g, '');
      const shown = (template, result) => html(answerFor(template, {}, result)).replace(/\s|<br\/>|<\/p>\s*<p>/g, '');
      expect(shown('{v}', data({ v }))).toBe(`<p>${visible}</p>`);
      expect(shown(undefined, data({ rows: [{ v }] }))).toContain(`<tbody><tr><td>${visible}</td></tr></tbody>`);
    }),
    { seed: 7, numRuns: 300 },
  );
});
