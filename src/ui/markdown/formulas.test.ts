import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formulaIn, markFormulas } from './formulas';

const found = (text) => [...markFormulas(text).matchAll(/`([^`]+)`/g)].flatMap(([, code]) => formulaIn(code) ?? []);

test.each([
  [
    'so $x^2$ and $y$.',
    [
      ['x^2', false],
      ['y', false],
    ],
  ],
  [
    '| $|a|$ | \\(b_1 * c_2\\) |',
    [
      ['|a|', false],
      ['b_1 * c_2', false],
    ],
  ],
  ['$$\na\n+ b\n$$', [['a\n+ b', true]]],
  ['> \\[\n> x = 1\n> \\]', [['x = 1', true]]],
  ['$2 + 2 = 4$ for $5', [['2 + 2 = 4', false]]],
])('finds the formulas in %j', (text, expected) => {
  expect(found(text).map(({ tex, display }) => [tex, display])).toEqual(expected);
});

test.each([
  'It costs $5 or $10.',
  'From $5-$10, or 5$ and 6$.',
  'US$5/US$6',
  'echo $HOME/$USER',
  '\\$a\\$',
  '`$a$`',
  '- item\n  ```sh\n  echo $a$\n  ```',
  'see \\[1\\]',
  'https://example.com/$a$',
  '$$ $$',
])('leaves %j alone', (text) => {
  expect(markFormulas(text)).toBe(text);
});

test('a formula comes out as it went in', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: fc.constantFrom(...'ab_*|`<>\\{}%#&é[]') }), (tex) => {
      expect(found(`$$${tex}$$`)).toEqual([{ tex, display: true }]);
    }),
    { seed: 7 },
  );
});
