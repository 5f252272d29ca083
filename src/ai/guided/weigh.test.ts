import { expect, test } from 'vitest';
import { weigh } from './weigh';

const token = (text, rivals = {}) => ({
  token: text,
  rivals: Object.entries(rivals).map(([rival, probability]) => ({ token: rival, probability })),
});

test('options that start alike are told apart by their later tokens', () => {
  const tokens = [
    token('{"do":"'),
    token('get', { get: 0.5, chat: 0.25, banana: 0.25 }),
    token('_', { _: 0.9 }),
    token('day', { day: 0.3, time: 0.1 }),
    token('"}'),
  ];
  const weights = weigh(['get_day', 'get_time', 'chat'], 'get_day', tokens);
  expect([weights.get('get_day'), weights.get('get_time'), weights.get('chat')]).toEqual([
    expect.closeTo(0.375),
    expect.closeTo(0.125),
    0.25,
  ]);
});

test('without likelihoods, the written option gets all the weight', () => {
  expect([...weigh(['read', 'chat'], 'read', [])]).toEqual([['read', 1]]);
});
