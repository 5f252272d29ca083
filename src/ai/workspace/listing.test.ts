import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimate } from '../context/tokens';
import { listingOf } from './listing';

const folderOf = (paths) => ({ entries: paths.map((path) => ({ path, kind: 'file', size: 9 })), complete: true });
const blank = async (paths) => paths.map(() => '');

test('a few files get their first line and their own words, and a table its columns', async () => {
  const openings = {
    'a/x1.txt': 'Invoice 17\nChimney sweeping',
    'a/x2.txt': 'Invoice 18\nGlazing',
    'b.csv': 'who;sum',
  };
  const listing = await listingOf(folderOf(Object.keys(openings)), 500, async (paths) =>
    paths.map((path) => openings[path]),
  );
  expect(listing).toEqual({
    whole: true,
    text: 'b.csv: who,sum\na/\n x1.txt: Invoice 17; sweeping Chimney\n x2.txt: Invoice 18; Glazing',
  });
});

test('5,000 files become a line for each folder, and none is opened', async () => {
  const paths = Array.from({ length: 5000 }, (_, n) => `Year ${n % 10}/Month ${n % 12}/scan ${n}.pdf`);
  const { text, whole } = await listingOf(folderOf(paths), 500, () => Promise.reject(new Error('opened')));
  expect([whole, estimate(text) <= 500]).toEqual([false, true]);
  expect(text).toMatch(/^Year 0\/ 500 files \(pdf\), such as scan [^]*There are 5,000 files/);
});

test('any folder keeps to its room, and is called whole only if every file is named', async () => {
  const name = fc.stringMatching(/^[a-z]{1,12}$/);
  const path = fc.array(name, { minLength: 1, maxLength: 4 }).map((parts) => `${parts.join('/')}.txt`);
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(path, { maxLength: 200, size: 'max' }), async (paths) => {
      const { text, whole } = await listingOf(folderOf(paths), 200, blank);
      expect(estimate(text)).toBeLessThan(215);
      if (whole) for (const one of paths) expect(text).toContain(one.split('/').at(-1));
    }),
    { seed: 1, numRuns: 40 },
  );
});
