import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { fenceOf, splitBlocks, splitCode, tableOf, withDefinitions } from './blocks';

const BLOCKS = [
  '# Title\n',
  'Some *text*.\n\n',
  '- one\n- two\n\n',
  '1. first\n\n',
  '```js\nlet a;\n\nlet b;\n```\n',
  '| a | b |\n| - | - |\n| 1 | 2 |\n\n',
  '> quoted\n\n',
];

function streamed(text, size) {
  let blocks;
  let mostOpen = 0;
  for (let end = size; end < text.length + size; end += size) {
    blocks = splitBlocks(text.slice(0, end), blocks);
    mostOpen = Math.max(mostOpen, blocks.open.join('').length);
  }
  return { all: [...(blocks?.settled ?? []), ...(blocks?.open ?? [])], mostOpen };
}

test('Markdown drawn in blocks as it streams ends up as it would whole', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...BLOCKS), { maxLength: 10 }),
      fc.integer({ min: 1, max: 9 }),
      (parts, size) => {
        const text = parts.join('');
        expect(
          streamed(text, size)
            .all.map((block) => marked(block))
            .join(''),
        ).toBe(marked(text));
      },
    ),
    { seed: 5 },
  );
});

test('no text is lost or doubled, whatever it is', () => {
  const bits = fc.constantFrom(
    ...BLOCKS,
    '\n',
    '\r\n',
    '\t',
    '$$',
    '\\[',
    '[a]: b\n',
    '    ',
    '~~~',
    '<div>',
    '- ',
    'x',
  );
  fc.assert(
    fc.property(fc.array(bits, { maxLength: 25 }), fc.integer({ min: 1, max: 9 }), (parts, size) => {
      expect(streamed(parts.join(''), size).all.join('')).toBe(parts.join(''));
    }),
    { seed: 6, numRuns: 300 },
  );
});

test.each([
  ['bullets', () => '-'],
  ['numbers', (index) => `${index + 1}.`],
])('a long list of %s settles as it grows', (_, marker) => {
  const text = Array.from(
    { length: 600 },
    (_, index) => `${marker(index)} an item of the list\n     - with a detail\n`,
  ).join('');
  const { all, mostOpen } = streamed(text, 61);
  expect([all.join(''), mostOpen < 5000, all.every((block) => /^(-|\d+\.) an item/.test(block))]).toEqual([
    text,
    true,
    true,
  ]);
});

test('lines with Windows endings settle too', () => {
  expect(streamed('A paragraph.\r\n\r\n'.repeat(200), 50).mostOpen).toBeLessThan(200);
});

test('a formula stays in one block though its lines look like a list', () => {
  expect(streamed('Sum:\n\n$$\na\n+ b\n\n- c\n$$\n\nEnd\n\nReally\n', 3).all).toContainEqual(
    expect.stringMatching(/^\$\$[^]*\$\$\s*$/),
  );
});

test('a fence is read open or closed', () => {
  expect(
    ['```js title\na\n```\n\n', '~~~\na\n```', '````\n```\n````', '```a``` b\n', '```\na\n```\nmore'].map(fenceOf),
  ).toEqual([{ language: 'js', code: 'a' }, { code: 'a\n```' }, { code: '```' }, undefined, undefined]);
});

test('long code is cut between lines, and earlier pieces stay as it grows', () => {
  const code = 'function f() {\n  return 1;\n}\n\n'.repeat(600);
  const pieces = splitCode(code);
  expect([pieces.join(''), pieces.length > 5, pieces.every((piece) => piece.startsWith('function'))]).toEqual([
    code,
    true,
    true,
  ]);
  expect(splitCode(code + code).slice(0, pieces.length - 1)).toEqual(pieces.slice(0, -1));
});

test('a long table is cut between rows', () => {
  const rows = Array.from({ length: 60 }, (_, index) => `| ${index} |`).join('\n');
  const { head, pieces } = tableOf(`| n |\n| - |\n${rows}\n\n`);
  expect([head, pieces.length, pieces.join('\n'), tableOf('| n |\n| - |\n| 1 |')]).toEqual([
    '| n |\n| - |\n',
    3,
    rows,
    undefined,
  ]);
});

test("a link's definition reaches other blocks, and code that looks like one is left alone", () => {
  const code = '```ts\n  [key: string]: number\n```\n';
  expect(withDefinitions(['See [1].\n\n', code])).toEqual(['See [1].\n\n', code]);
  expect(marked(withDefinitions(['See [1].\n\n', code, '[1]: https://example.com\n'])[0])).toContain(
    'href="https://example.com"',
  );
});

test.each(['~', '`', '*', '[', '> ', '- ', '_*'])('a model that is stuck on %j is not parsed', (mark) => {
  expect(splitBlocks(`Well:\n\n${mark.repeat(5000)}`).unparsed).toBe(true);
});
