import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, editBetween, faultIn } from './lines';

const TEXT = 'list:\n  a: 1\n  b: 2\nend\n';

test.each([
  [[{ kind: 'change', line: 1, text: 'a: 5' }], 'list:\n  a: 5\n  b: 2\nend\n'],
  [[{ kind: 'delete', line: 2 }], 'list:\n  a: 1\nend\n'],
  [[{ kind: 'add', below: 2, text: 'c: 3' }], 'list:\n  a: 1\n  b: 2\n  c: 3\nend\n'],
  [[{ kind: 'add', below: -1, text: '# top' }], '# top\nlist:\n  a: 1\n  b: 2\nend\n'],
  [[{ kind: 'move', line: 2, above: 1 }], 'list:\n  b: 2\n  a: 1\nend\n'],
  [Array(2).fill({ kind: 'add', below: 3, text: 'once' }), `${TEXT}once\n`],
  [
    [
      { kind: 'delete', line: 0 },
      { kind: 'change', line: 3, text: 'stop' },
    ],
    '  a: 1\n  b: 2\nstop\n',
  ],
])('%j', (changes, expected) => {
  expect(applyChanges(TEXT, changes)).toBe(expected);
});

test('the edit between two texts names one place, and turns the one into the other', () => {
  const text = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'ab\n', '\n', ' a\n', '$&', 'a'), maxLength: 8 });
  fc.assert(
    fc.property(text, text, (before, after) => {
      fc.pre(before !== '');
      const { oldText, newText } = editBetween(before, after);
      expect([before.indexOf(oldText), before.replace(oldText, () => newText)]).toEqual([
        before.lastIndexOf(oldText),
        after,
      ]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  [{ kind: 'change', line: 1, text: 'Ana,1' }, /leaves a.csv as it is/],
  [{ kind: 'change', line: 1, text: 'Bo,2' }, /"Bo,2" twice/],
  [{ kind: 'add', below: 2, text: 'Cy' }, /each of the columns who,sum/],
  [{ kind: 'add', below: 2, text: '"Cy, Jr",3' }, /^none$/],
  [{ kind: 'move', line: 2, above: 1 }, /^none$/],
])('the fault of %j is %s', (change, fault) => {
  const before = 'who,sum\nAna,1\nBo,2\n';
  expect(faultIn('a.csv', before, applyChanges(before, [change]), [change]) ?? 'none').toMatch(fault);
});
