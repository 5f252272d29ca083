import { expect, test } from 'vitest';
import { holdsOnlyError } from './call-result';

test.each([
  ['{"order": 1}', false],
  ['{"order": 1, "error": null}', false],
  ['{"error": null}', false],
  ['{"error": "Log in first."}', true],
])('the result %s is a failure: %s', (result, isFailure) => expect(holdsOnlyError(result)).toBe(isFailure));
