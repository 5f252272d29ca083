import { expect, test } from 'vitest';
import { recased } from './move-few';

test.each([
  ['night song.txt', 'Night Song (words)', 'Night Song.txt'],
  ['invoice 12.txt', 'INVOICE 12', 'invoice 12.txt'],
  ['Night song.txt', 'Night Song', 'Night song.txt'],
  ['a (b).txt', 'other words', 'a (b).txt'],
])('%j, for a file that begins %j, is %j', (name, text, expected) => {
  expect(recased(name, text)).toBe(expected);
});
