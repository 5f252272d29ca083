import { expect, test } from 'vitest';
import { timesDone } from './repeats';

const made = (name, result) => ({ server: 's', name, arguments: {}, changes: true, status: { state: 'done', result } });

test.each([
  [undefined, '{"order": 1}', 1],
  [undefined, '{"order": 1, "error": null}', 1],
  [undefined, '{"error": null}', 1],
  [undefined, '{"error": "Log in first."}', 0],
  ['changes', 'Sent.', 1],
  ['reads', 'Three left.', 0],
])('a call with the effect %s that gave %s counts %i times after another change', (effect, result, times) => {
  const turn = { calls: [made('first', result), made('other', 'Done.')] };
  expect(timesDone(turn, { server: 's', name: 'first', effect }, {})).toBe(times);
});
