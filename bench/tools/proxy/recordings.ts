import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WireRequest } from './wire';

/** Replies on disk, by a hash of the request and of the model's digest. */
export class Recordings {
  constructor(
    private readonly folder: string,
    private readonly digest: string,
  ) {
    mkdirSync(folder, { recursive: true });
  }

  get(request: WireRequest): string | undefined {
    const path = this.pathOf(request);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  }

  put(request: WireRequest, body: string): void {
    const path = this.pathOf(request);
    writeFileSync(`${path}.part`, body);
    renameSync(`${path}.part`, path);
  }

  /** Call ids are random, so they are left out. A date in the prompt stays in, because a reply may rest on it. */
  private pathOf({ keep_alive, messages = [], ...rest }: WireRequest): string {
    const withoutIds = messages.map(({ tool_call_id, tool_calls, ...message }) => ({
      ...message,
      calls: tool_calls?.map((call) => call.function),
    }));
    const hash = createHash('sha256').update(JSON.stringify([this.digest, rest, withoutIds]));
    return join(this.folder, `${hash.digest('hex')}.ndjson`);
  }
}
