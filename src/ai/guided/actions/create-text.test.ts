import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentOf } from './create-text';

test.each([
  ['Dear Bo,\nhello', 'Dear Bo,\nhello\n'],
  ['Here it is:\n```markdown\n# A.md\n\n- tea\n```\nSave it.', '- tea\n'],
  ['```\n# Setup\n```sh\nmake\n```\nThen run it.\n```', '# Setup\n```sh\nmake\n```\nThen run it.\n'],
  [
    '# Setup\n\nFirst this.\n\nThen:\n```sh\nmake\n```\nThen run it.',
    '# Setup\n\nFirst this.\n\nThen:\n```sh\nmake\n```\nThen run it.\n',
  ],
  ['```csv\na,b\n```\n\n```csv\na,b\n```', 'a,b\n'],
  ['```text\n  indented', '  indented\n'],
  ['```\na.md\n```', 'a.md\n'],
  ['[Post/a.md, line 1]\nhello', 'hello\n'],
  ['Dear Bo,\nhello\n\n[Save as a.md]', 'Dear Bo,\nhello\n'],
  ['"Dear Bo,\nhello"\n\nThis is now in a.md.', 'Dear Bo,\nhello\n'],
  ['"Tea," she said,\n"please"', '"Tea," she said,\n"please"\n'],
  ['```\nhello\n\nSee a.md\n```', 'hello\n\nSee a.md\n'],
])('%j', (reply, content) => expect(contentOf(reply, 'a.md')).toBe(content));

test('any lines come out of their fence whole', () =>
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[b-z#*,-][b-z #*`,-]*[b-z]$/), { minLength: 1 }), (lines) => {
      expect(contentOf(`Sure:\n\`\`\`txt\n${lines.join('\n')}\n\`\`\`\nDone.`, 'a.md')).toBe(`${lines.join('\n')}\n`);
    }),
    { seed: 13, numRuns: 200 },
  ));
