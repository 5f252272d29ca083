import fc from 'fast-check';
import { expect, test } from 'vitest';
import { additionsIn, additionTo } from './addition';
import { checkEdit, endingOf } from './edit-check';

const YAML = 'host: alpha\ntimeout: 10\nretries: 10\n';
const edited = (file, request, old, replacement) => {
  const edit = checkEdit(old, replacement, { file, request, earlier: '', sources: '' });
  return edit && file.replace(edit.passage, () => edit.replacement);
};

test.each([
  [YAML, 'set retries to 3', '10', '3', 'host: alpha\ntimeout: 10\nretries: 3\n'],
  [YAML, 'the host should be beta', 'host: alpha', 'host: beta', 'host: beta\ntimeout: 10\nretries: 10\n'],
  ['Bob pays. Bobby too.\nAsk Bob.\n', 'Replace Bob with Ann', 'Bob', 'Ann', 'Ann pays. Bobby too.\nAsk Ann.\n'],
  ['Boil for 12 minutes.\n', 'make it 15 minutes', '12', '15', 'Boil for 15 minutes.\n'],
])('an edit that the request accounts for is made: %#', (file, request, old, replacement, after) => {
  expect(edited(file, request, old, replacement)).toBe(after);
});

test.each([
  ['takes a key for its value', YAML, 'set timeout to 30', 'timeout', '30'],
  ['drops the key', YAML, 'set timeout to 30', 'timeout: 10', '30'],
  ['makes up a value', YAML, 'raise the timeout', '10', '20'],
  ['changes a line that was not mentioned', YAML, 'set timeout to 30', 'alpha', '30'],
  ['overwrites an item instead of adding one', '- feed cat\n- mop floor\n', 'add oil hinge', 'mop floor', 'oil hinge'],
  [
    'replaces a sentence for one word',
    'It was rainy all day.\n',
    'change rainy to sunny',
    'It was rainy all day.',
    'sunny',
  ],
  ['breaks JSON', '{"mode": "on"}', 'set mode to off', '"on"', 'off'],
])('an edit is refused that %s', (_, file, request, old, replacement) => {
  expect(edited(file, request, old, replacement)).toBeUndefined();
});

test('an addition follows the list that the file ends in, and repeats nothing', () => {
  expect(additionTo('- [x] one', '- [x] one\ntwo')).toBe('\n- [ ] two\n');
  expect(additionTo('one\n', 'one')).toBeUndefined();
});

test("a file's ending first occurs at its end, so that replacing it appends", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('a', 'b', '\n'), maxLength: 40 }),
      (file) => void expect(file.replace(endingOf(file), '$&!')).toBe(`${file}!`),
    ),
    { seed: 3, numRuns: 1000 },
  );
});

test.each([
  ['Add feed the cat \0', ['feed the cat', 'feed the']],
  ['Append the line PS bring a coat \0', ['the line PS bring a coat', 'line PS bring a coat', 'PS bring a coat']],
  ['Add \0: call Bo at 5', ['call Bo at 5']],
  ['In \0 add water plants.', ['water plants']],
  ['Add sunscreen to it.', ['sunscreen to it', 'sunscreen to', 'sunscreen']],
  ['Put butter on my shopping list', ['butter']],
])('what %j may add is a whole run of its words', (request, options) => {
  expect(additionsIn(request, ['add', 'append'], 'shopping.md')).toEqual(options);
});
