import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Preview } from '../../src/shared/changes';
import type { CallOutcome, CallRequest } from '../../src/shared/tools';
import type { CallOptions } from '../mcp/connection';
import type { ToolRunner } from './runner';

const MAX_WAITING = 200;

/** What an approval is good for: one call, on the files as they were shown. */
export interface Approved {
  identity: string;
  files?: string;
}

/** Single-use tokens for the calls that wait for the user. */
export class Approvals {
  private readonly waiting = new LRUCache<string, Approved>({ max: MAX_WAITING });

  issue(approved: Approved): string {
    const token = randomUUID();
    this.waiting.set(token, approved);
    return token;
  }

  redeem(token = ''): Approved | undefined {
    const approved = this.waiting.get(token);
    this.waiting.delete(token);
    return approved;
  }
}

/** Asks again for as long as another program changes the files between the question and the answer. */
export async function callAsking(
  runner: ToolRunner,
  request: CallRequest,
  options: CallOptions,
  agrees: (values: object, preview?: Preview) => Promise<boolean>,
): Promise<CallOutcome> {
  let outcome = await runner.call(request, options);
  while (
    outcome.status === 'needs-approval' &&
    !options.signal?.aborted &&
    (await agrees(outcome.arguments, outcome.preview))
  )
    outcome = await runner.call({ ...request, approval: { token: outcome.token } }, options);
  return outcome;
}
