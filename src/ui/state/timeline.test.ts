import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { asCurl, bounded, LIMITS } from './timeline';

test('the timeline keeps the newest turns within its memory limit', () => {
  const detail = 'x'.repeat(LIMITS.entryChars);
  const turn = (id, entries) => ({ id, entries: Array.from({ length: entries }, () => ({ detail })) });
  expect(bounded([turn('a', 5), turn('b', 3), turn('c', 3)]).map(({ id }) => id)).toEqual(['b', 'c']);
  expect(bounded([turn('a', 50)])[0].entries).toHaveLength(LIMITS.totalChars / LIMITS.entryChars);
  expect(bounded(Array.from({ length: 99 }, (_, id) => turn(id, 0)))).toHaveLength(LIMITS.turns);
});

test.skipIf(process.platform === 'win32')('a request copied as curl stays text in a shell', () => {
  const detail = JSON.stringify({ content: "it's $(echo hi) `echo hi` \n" });
  const command = asCurl({ url: 'http://127.0.0.1/api/chat', detail });
  expect(execFileSync('sh', ['-c', `curl() { printf %s "$5"; }; ${command}`], { encoding: 'utf8' })).toBe(detail);
});
