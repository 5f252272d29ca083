import { expect, test } from 'vitest';
import { wordsLeft } from './search-words';

const text = { type: 'string' };
const tool = { inputSchema: { type: 'object', properties: { q: text, repo: text, by: { enum: ['new one'] } } } };

test.each([
  ['the words of a phrase', [{ q: 'Wendel, herb', by: 'new one' }], { q: ['Wendel', 'herb'] }],
  ['a free second try after one word', [{ q: 'herb' }], {}],
  ["then the message's words", [{ q: 'herb' }, { q: 'Plant' }], { q: ['which', "Wendel's"] }],
  ['no other argument', [{ q: 'bad herb', repo: 'a/b' }], { q: ['bad', 'herb'] }],
  ['nothing after four searches', ['a b', 'c', 'd', 'e'].map((q) => ({ q })), {}],
])('a search that found nothing gets %s', (_, missed, left) =>
  expect(wordsLeft(tool, missed, "which Herb? Wendel's plant")).toEqual(left),
);
