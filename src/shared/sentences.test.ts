import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sentencesIn } from './sentences';

test.each([
  'Add Mr. Lomax to the list.|Mark Mrs. Wu as paid.',
  'Ring Dr. Ott at St. Anne, e.g. on Monday.',
  'Add J. Berg.|Remove Sam.|Is Al on it?',
  'time to order.|how many beans?',
  'Write "a.txt".|Set it to 2.5.|Say "hi."|Stop.',
])('%s', (marked) => expect(sentencesIn(marked.replaceAll('|', ' '))).toEqual(marked.split('|')));

test('only white space is lost', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'Mr', '.', '?', ' ', '\n', '"', '語') });
  const bare = (some) => some.replace(/\s/g, '');
  fc.assert(
    fc.property(text, (one) => bare(sentencesIn(one).join('')) === bare(one)),
    { seed: 1 },
  );
});
