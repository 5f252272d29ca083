import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { splitBlocks } from './markdown-blocks';

const BLOCKS = [
  '# Title\n',
  'Some *text*.\n\n',
  '- one\n- two\n\n',
  '1. first\n\n',
  '```js\nlet a;\n\nlet b;\n```\n',
  '| a | b |\n| - | - |\n| 1 | 2 |\n\n',
  '> quoted\n\n',
];

test('Markdown drawn in blocks as it streams ends up as it would whole', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...BLOCKS), { maxLength: 10 }),
      fc.integer({ min: 1, max: 9 }),
      (parts, size) => {
        const text = parts.join('');
        let blocks = splitBlocks('');
        for (let end = size; end < text.length + size; end += size)
          blocks = splitBlocks(text.slice(0, end), blocks.settled);
        expect([...blocks.settled, blocks.tail].map((block) => marked(block)).join('')).toBe(marked(text));
      },
    ),
    { seed: 5 },
  );
});
