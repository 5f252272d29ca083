import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SHOP_SHORTCUTS } from '../../resources/shortcuts/shop';
import { VERIFICATION_SHORTCUTS } from '../../resources/shortcuts/verifications';
import { tempFolder } from '../../tests/support/world';
import { parseRule } from './rule';
import { ShortcutFile } from './shortcut-file';

const rule = (name, more = {}) => ({ name, phrases: [`café ${name} {q}`], tool: 'search', ...more });
const fileWith = (content, examples) =>
  new ShortcutFile(
    join(tempFolder(content === undefined ? {} : { 'shortcuts.json': content }), 'shortcuts.json'),
    examples,
  );
const CLEAN = JSON.stringify({ shortcuts: [rule('a')] }, null, 2);

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CLEAN, 'latin1')],
  ['comments and trailing commas', `// Mine\n${CLEAN.replace('"search"', '"search", /* x */')}`],
  ['a bare list, and one phrase as text', JSON.stringify([rule('a', { phrases: 'café a {q}', server: null })])],
])('a file with %s reads and saves like a clean one', (_, content) => {
  const file = fileWith(content);
  file.save(rule('b'));
  expect(file.list()).toMatchObject({ shortcuts: [rule('a'), rule('b')], problems: [] });
});

test.each([
  [{ tool: undefined }, '"tool" is missing'],
  [{ phrases: [] }, 'from 1 to 500 phrases'],
  [{ phrases: ['{q}'] }, 'would match any message'],
  [{ phrases: ['[find] (the|) {q}'] }, 'would match any message'],
  [{ phrases: ['find [in {q}]'] }, 'not slots'],
  [{ phrases: ['a {q} {r}'] }, 'a word between its slots'],
  [{ phrases: ['a {q} b {q}'] }, 'the same slot twice'],
  [{ phrases: ['a {q'] }, 'a brace'],
  [{ arguments: [] }, '"arguments" must be an object'],
  [{ args: {} }, '"args" is not a known field'],
  [{ answer: '{#rows}' }, 'lacks {/rows}'],
  [{ name: 'a' }, /same name|already a shortcut/],
])('the bad rule %j is named, stops no other, and is not saved', (fault, message) => {
  const file = fileWith(
    `[\n${[rule('a'), rule('bad', fault), rule('c')].map((one) => JSON.stringify(one)).join(',\n')}]`,
  );
  const { shortcuts, problems } = file.list();
  expect([shortcuts, problems]).toEqual([
    [rule('a'), rule('c')],
    [expect.stringContaining('shortcuts.json, line 3, shortcut "')],
  ]);
  expect(problems[0]).toMatch(message);
  expect(() => file.save(rule('new', fault))).toThrow(message);
});

test.each(['{ "shortcuts": [ { "name" "a" } ] }', '{ "shortcuts": {} }', '{ "rules": [] }', '7'])(
  '%s is reported and never overwritten',
  (content) => {
    const file = fileWith(content);
    expect(file.list().problems).toEqual([expect.stringContaining('shortcuts.json')]);
    expect(() => file.save(rule('a'))).toThrow('shortcuts.json');
    file.ensureExists();
    expect(readFileSync(file.path, 'utf8')).toBe(content);
  },
);

test('any run of edits keeps the other rules and the comments', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const starts = [
    '// one\n// two',
    `{ // one\n "shortcuts": [\n ${JSON.stringify(rule('a'))}, // two\n ],\n}`,
    `[/* one */${JSON.stringify(rule('a'))} // two\n]`,
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...starts),
      fc.array(fc.tuple(name, fc.option(name)), { maxLength: 6 }),
      (start, edits) => {
        const file = fileWith(start);
        let names = file.list().shortcuts.map((one) => one.name);
        for (const [from, to] of edits) {
          if (to === null ? !names.includes(from) : to !== from && names.includes(to)) continue;
          if (to === null) file.remove(from);
          else file.save(rule(to), from);
          names = (names.includes(from) ? names.map((one) => (one === from ? to : one)) : [...names, to]).filter(
            Boolean,
          );
        }
        expect(file.list()).toMatchObject({ shortcuts: names.map((one) => rule(one)), problems: [] });
        expect(readFileSync(file.path, 'utf8')).toMatch(/one[^]*two/);
      },
    ),
    { seed: 7, numRuns: 80 },
  );
});

test("a saved rule replaces an example's, which comes back when it is removed", () => {
  const example = rule('a', { example: 'shop' });
  const file = fileWith(undefined, () => [example]);
  expect(() => file.remove('a')).toThrow('comes with the shop example');
  file.save({ ...example, disabled: true }, 'a');
  expect(file.list().shortcuts).toEqual([rule('a', { disabled: true })]);
  file.remove('a');
  expect(file.list().shortcuts).toEqual([example]);
});

test("the examples' rules are valid", () => {
  for (const example of [...SHOP_SHORTCUTS, ...VERIFICATION_SHORTCUTS]) expect(parseRule(example)).toEqual(example);
});
