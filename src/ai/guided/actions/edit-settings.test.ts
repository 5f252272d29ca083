import { expect, test } from 'vitest';
import { settingLike } from './edit-settings';

const YAML = 'fees:\n  old: 5\n  young: 2\nrooms:\n  old: 1\n';
const INI = '[a]\nx = 1\n[b]\ny = 2\n';

test.each([
  ['a.yaml', YAML, 'old: 6', 2, 1],
  ['a.yaml', YAML, 'old: 6', 3, 4],
  ['a.yaml', YAML, 'young: 6', 4, undefined],
  ['a.yaml', YAML, 'new: 6', 2, undefined],
  ['a.ini', INI, 'y = 3', 3, 3],
  ['a.ini', INI, 'x = 3', 0, 1],
  ['a.ini', INI, 'x = 3', 3, undefined],
  ['a.ini', INI, 'x = 3', 2, undefined],
  ['a.yaml', 'buy:\n  - milk\n', '- eggs', 1, undefined],
  ['a.ini', INI, '[c]', 3, undefined],
  ['a.txt', 'Ana: hello\n', 'Ana: bye', 0, undefined],
])('in %s, %j, the line %j below line %d has the key of line %s', (path, text, added, below, line) =>
  expect(settingLike(path, text, added, below)).toBe(line),
);
