import { expect, test } from 'vitest';
import { english } from '../../src/shared/i18n';
import { faultOfName, isPackage } from './file-names';

test.each(['Meeting 10:30.txt', 'why?.md', 'a"b', 'nul', 'CON.txt', 'com1 .tar.gz', 'LPT²', 'end.', 'end '])(
  '%j is refused on Windows alone',
  (name) =>
    expect([english(faultOfName(name, 'win32')), faultOfName(name, 'darwin')]).toEqual([
      expect.stringContaining(name),
      undefined,
    ]),
);

test.each(['Meeting 10.30.txt', 'console.txt', 'null', 'com10', '.env'])('%j is a name on Windows', (name) =>
  expect(faultOfName(name, 'win32')).toBeUndefined(),
);

test('a program is a package on a Mac, and a photo library anywhere', () => {
  const on = (platform) => ['Mail.app', 'Pics.photoslibrary', 'Photos'].map((name) => isPackage(name, platform));
  expect([on('darwin'), on('win32')]).toEqual([
    [true, true, false],
    [false, true, false],
  ]);
});
