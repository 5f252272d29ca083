import fc from 'fast-check';
import { expect, test } from 'vitest';
import { titleOf } from './title';

const titled = (text, ...names) =>
  titleOf([...names.map((name) => ({ type: 'attachment', name, text: 'inside' })), { type: 'text', text }]);

test.each([
  ['What does notes.txt say? I lost the code.', 'What does notes.txt say?'],
  ['Hi! Where is Dr. Smith today? I need her.', 'Hi! Where is Dr. Smith today?'],
  ['\n\nSummarise the text below:\r\nIt was a dark night', 'Summarise the text below'],
  ['## Plan for **the** _big_ `move`\n\n- boxes', 'Plan for the big move'],
  ['> - [ ] Read [the report](https://example.com/a) & reply', 'Read the report & reply'],
  ['1. eggs\n2. milk', 'eggs milk'],
  ['Is 2 * 3 * 4 <b> in my_file_name or __init__?', 'Is 2 * 3 * 4 <b> in my_file_name or __init__?'],
  ['```js\nlet a;\n```\nWhy does this fail?', 'Why does this fail?'],
  ['```sql\nSELECT * FROM orders\n```', 'SELECT * FROM orders'],
  [
    'Compare the three offers for the kitchen and the bathroom, including delivery',
    'Compare the three offers for the kitchen and the bathroom…',
  ],
  ['请帮我总结一下这份报告的主要内容和结论好吗？然后翻译。', '请帮我总结一下这份报告的主要内容和结论好吗？'],
  ['x'.repeat(100), `${'x'.repeat(59)}…`],
  [' \n', 'Untitled'],
])('%j is titled %j', (text, title) => expect(titled(text)).toBe(title));

test('attachments give the title when there is no text', () => {
  expect([titled('', 'a_b.pdf', 'c.png'), titled('Read this', 'a.pdf')]).toEqual(['a_b.pdf, c.png', 'Read this']);
});

test('any text gives one short line', () => {
  const unit = fc.constantFrom(...'*_`#>-[]()|<\\:. \n\t', '```', 'word ', '😀', '天', '1. ');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 200, size: 'max' }), (text) => {
      expect(titled(text)).toMatch(/^(?!\s).{1,60}(?<!\s)$/);
      expect(titled(text).isWellFormed()).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
