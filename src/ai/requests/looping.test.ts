import { expect, test } from 'vitest';
import { isLooping } from './looping';

test.each([
  [`So. ${'The train leaves soon, as the letter says.\n\n'.repeat(6)}`, true],
  [`{"sql": "SELECT 1 WHERE a${" OR b LIKE '%x%'".repeat(12)}`, true],
  [`{"a": 1${' '.repeat(80)}`, true],
  [`{"text": "Bye${'\\n'.repeat(24)}`, true],
  ['The train leaves soon, as the letter says. '.repeat(3), false],
  [`| a | b |\n${'|---'.repeat(60)}`, false],
  [Array.from({ length: 30 }, (_, n) => `${n}.pdf goes to Accounts/Invoices/Paid long ago/`).join('\n'), false],
])('%#', (reply, expected) => {
  expect(isLooping(reply)).toBe(expected);
});
