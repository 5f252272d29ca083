import fc from 'fast-check';
import { expect, test } from 'vitest';
import { doubtAbout, faultIn, leftOut, placeOfFigures, swappedDate } from './edit-checks';
import { applyChanges, editBetween, inSyntaxOf, listAround } from './edit-lines';
import { Rows } from './edit-rows';

const TEXT = 'list:\n  a: 1\n  b: 2\nend\n';

test.each([
  [[{ kind: 'change', line: 1, text: 'a: 5' }], 'list:\n  a: 5\n  b: 2\nend\n'],
  [[{ kind: 'delete', line: 2 }], 'list:\n  a: 1\nend\n'],
  [[{ kind: 'add', below: 2, text: 'c: 3' }], 'list:\n  a: 1\n  b: 2\n  c: 3\nend\n'],
  [[{ kind: 'add', below: -1, text: '# top' }], '# top\nlist:\n  a: 1\n  b: 2\nend\n'],
  [[{ kind: 'move', line: 2, above: 1 }], 'list:\n  b: 2\n  a: 1\nend\n'],
  [[{ kind: 'order', lines: [3, 0, 3] }], 'end\n  a: 1\n  b: 2\nlist:\n'],
  [[{ kind: 'replace', word: 'b', by: '$&c' }], 'list:\n  a: 1\n  $&c: 2\nend\n'],
  [[{ kind: 'replace', word: 'en', by: 'x' }], TEXT],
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

test.each([
  [{ kind: 'add', below: 1, text: 'fuel;7,50;' }, /under "out", not under "in"/],
  [{ kind: 'add', below: 1, text: 'fuel;0;7,50' }, /^none$/],
  [{ kind: 'add', below: 1, text: 'tea;7;0' }, /^none$/],
  [{ kind: 'replace', word: 'fuel', by: 'oil' }, /is on 2 lines/],
  [{ kind: 'replace', word: 'coal', by: 'oil' }, /is not in a.csv/],
  [{ kind: 'replace', word: 'gift', by: 'tip' }, /^none$/],
])('the doubt about %j is %s', (change, doubt) => {
  expect(doubtAbout('a.csv', 'what;in;out\nfuel;0;40\nfuel;;2\ngift;9;0\n', [change]) ?? 'none').toMatch(doubt);
});

test.each([
  ['a: 6', /^Two changes rewrite the line "a: 1"/],
  ['a: 5', /^none$/],
])('beside a change of a line to "a: 5", one to %j has the fault %s', (text, fault) => {
  const changes = ['a: 5', text].map((one) => ({ kind: 'change', line: 1, text: one }));
  expect(faultIn('a.txt', TEXT, applyChanges(TEXT, changes), changes) ?? 'none').toMatch(fault);
});

test('a new order loses and repeats no line', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 6 }), (lines) => {
      expect(
        applyChanges(TEXT, [{ kind: 'order', lines }])
          .split('\n')
          .sort(),
      ).toEqual(TEXT.split('\n').sort());
    }),
    { seed: 1 },
  );
});

test.each([
  ['a.md', '# Jobs\n- a\n- b\n\n- c\n', 2, [1, 2]],
  ['a.txt', 'To buy:\nmilk\ntea\n', 2, [1, 2]],
  ['a.csv', 'name,n\nAna,1\nBo,2\n', 2, [1, 2]],
  ['a.ini', '[a]\nx = 1\ny = 2\n[b]\nz = 3\n', 1, [1, 2]],
])('the list in %s leaves out its heading', (path, text, line, list) =>
  expect(listAround(path, text, line)).toEqual(list),
);

test.each([
  ['Wait 45 seconds for 9B.', 'wait = 45', undefined],
  ['Go from 10 to 45.', 'wait = 10', '45'],
  ['Add 3 June 2024.', 'wait = 10\n2024-06-03', undefined],
])('%s, with the file as %j, leaves out %s', (wish, after, figure) =>
  expect(leftOut(wish, [wish], `wait = 10\n${after}`)?.match(/has the (\d+)/)[1]).toBe(figure),
);

test('a figure that only the plan has is not missed', () =>
  expect(leftOut('twice as long', ['Wait 30 seconds.'], 'wait = 20')).toBeUndefined());

test.each([
  ['2025-04-20,62', '4', '2025-09-20,62'],
  ['2025-04-20,62', undefined, '2025-10-04,62'],
])('below %s, the figure %s is missed in the new row %s', (old, figure, text) => {
  const before = `day,paid\n${old}\n`;
  const held = placeOfFigures('a.csv', before, before + text, [{ kind: 'add', below: 1, text }]);
  expect(leftOut('62 on 4 oct', ['Add 62 on 4th October.'], held)?.match(/has the (\d+)/)[1]).toBe(figure);
});

test.each([
  ['  "open": true,', 'open: false', '"open": false,'],
  ['"town": "Ely"', "'town': Bath,", '"town": "Bath"'],
  ['"town": "Ely",', '"town": "Bath"', '"town": "Bath",'],
  ['"town": "Ely",', '"city": "Bath",', '"city": "Bath",'],
  ['town: Ely', 'town: Bath', 'town: Bath'],
])('in place of %s, %s is written as %s', (old, written, line) => expect(inSyntaxOf(old, written)).toBe(line));

test('two words change places', () => {
  const swap = [
    { kind: 'replace', word: 'a', by: 'b' },
    { kind: 'replace', word: 'b', by: 'a' },
  ];
  expect(applyChanges(TEXT, swap)).toBe('list:\n  b: 1\n  a: 2\nend\n');
});

test('a setting is not written behind its section', () => {
  const before = '[a]\nb = 1\n';
  expect(faultIn('x.ini', before, `${before}[a] c = 2\n`, [])).toContain('"[a] c = 2" is no setting');
});

test.each([
  ['a.txt', '555 0100 23', false],
  ['a.txt', '10', true],
  ['a.csv', 'not yet paid', true],
])('in %s, replacing %j on two lines is doubted: %s', (path, word, isDoubted) => {
  const doubt = doubtAbout(path, `a,b\nAna,${word}\nBo,${word}\n`, [{ kind: 'replace', word, by: 'x' }]);
  expect(!!doubt).toBe(isDoubted);
});

test.each([
  ['paid 62 on 4 oct 2025', '2025-04-01', '2025-04-01 is 1 April 2025.'],
  ['paid 62 on 4 oct 2025', '2025-04-10', '2025-04-10 is 10 April 2025.'],
  ['paid 62 on 4 oct 2025', '2025-10-04', 'none'],
  ['paid 62 on 4/10', '2025-10-04', 'none'],
  ['paid 62 yesterday', '2025-10-03', 'none'],
  ['make it 9 for that one', '2025-09-02', 'none'],
])('for "%s", the date %s is doubted as %s', (message, date, doubt) =>
  expect(swappedDate(message, '2025-09-02,5', `2025-09-02,5\n${date},62`) ?? 'none').toContain(doubt),
);

test.each([
  ['Ana,vase,35,yes', 'Ana,vase,35,no'],
  ['Ana,jug,20,no', undefined],
  ['Cy,vase,35,no', undefined],
])('in a table of a few rows, the new row %s stands for %s', (row, known) =>
  expect(Rows.of('a.csv', 'who,item,price,paid\nAna,vase,35,no\nBo,mug,9,yes\n').namesakeOf(row)).toBe(known),
);
