import { expect, test } from 'vitest';
import { differencesAmong } from './differences';

const OFFER = ['a/offer.txt', 'Offer\nTiles 6\nLadder 2\nTotal 8\n'];

test.each([
  [
    'Bill\nTiles 6\nLadder 2\nNails 1\nTotal 9',
    ['Only in b.txt: Bill / Nails 1 / Total 9', 'Only in offer.txt: Offer / Total 8'],
  ],
  [`${OFFER[1]}Paid`, ['Only in b.txt: Paid']],
  [OFFER[1], []],
  ['Offer\nPaint 3\nTotal 3', []],
])('beside an offer, %j gives %j', (text, lines) =>
  expect(differencesAmong([OFFER, ['poem.txt', 'Roses'], ['b.txt', text]])).toEqual(lines),
);
