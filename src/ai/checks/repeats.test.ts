import { expect, test } from 'vitest';
import { timesDone } from './repeats';

const made = (name, state) => ({ server: 's', name, arguments: {}, changes: true, status: { state } });

test.each([
  [undefined, 'done', 1],
  [undefined, 'failed', 0],
  ['changes', 'done', 1],
  ['reads', 'done', 0],
])('a call with the effect %s that is %s counts %i times after another change', (effect, state, times) => {
  const turn = { calls: [made('first', state), made('other', 'done')] };
  expect(timesDone(turn, { server: 's', name: 'first', effect }, {})).toBe(times);
});
