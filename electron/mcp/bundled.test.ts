import { posix, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { isPathWithinAllowedDirectories } from '../../resources/servers/kit/allowed-paths';

test.each([
  [String.raw`\\nas\share\a.txt`, String.raw`\\nas\share`, win32, true],
  [String.raw`\\nas\shared\a.txt`, String.raw`\\nas\share`, win32, false],
  [String.raw`D:\a.txt`, 'D:\\', win32, true],
  ['/a/b', '/a/b', posix, true],
  ['/a/bc', '/a/b', posix, false],
  ['/a/b/../c', '/a/b', posix, false],
  ['/a', '/', posix, true],
])('the bundled filesystem server holds %s against %s', (path, folder, paths, isAllowed) =>
  expect(isPathWithinAllowedDirectories(path, [folder], paths)).toBe(isAllowed),
);
