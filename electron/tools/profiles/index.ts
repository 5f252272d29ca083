import type { Profile } from '../../../src/shared/profile';
import { PLAN_TOOLS } from '../../changes/plan-tools';
import type { ListedTool } from '../../mcp/listing';
import { documents } from './documents';
import { examples } from './examples';
import { filesystem } from './filesystem';
import { web } from './web';

const PROFILES: Profile[] = [filesystem, documents, web, examples];

export function profileFor(serverName: string): Profile | undefined {
  return PROFILES.find((profile) => profile.servers.includes(serverName));
}

/** A server's tools, and on the bundled filesystem server those that Wrenchy runs itself. */
export function withOwnTools(
  { tools, info }: { tools: ListedTool[]; info: { name: string } },
  bundled: boolean,
): ListedTool[] {
  return bundled && profileFor(info.name) === filesystem ? [...tools, ...PLAN_TOOLS] : tools;
}
