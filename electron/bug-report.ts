import { homedir, release } from 'node:os';
import { mapStrings } from '../src/shared/json';
import { withoutKnownTokens } from './mcp/config/hide-secrets';
import type { Services } from './services';
import { VERSION } from './system/version';

/** What someone needs to understand a turn, without secrets or the user's home folder. */
export function bugReport({ hub, settings, secrets }: Services, turns: unknown[]): string {
  const report = {
    wrenchy: VERSION,
    electron: process.versions.electron,
    system: `${process.platform} ${release()} ${process.arch}`,
    settings: settings.get(),
    servers: hub.overview(),
    turns,
    log: hub.logs.lines(),
  };
  const home = homedir();
  return JSON.stringify(
    mapStrings(secrets.redact(report), (text) =>
      withoutKnownTokens(home.length > 1 ? text.replaceAll(home, '~') : text),
    ),
    null,
    2,
  );
}
