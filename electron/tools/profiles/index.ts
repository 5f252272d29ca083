import type { Profile } from '../../../src/shared/profile';
import { documents } from './documents';
import { filesystem } from './filesystem';

const PROFILES: Profile[] = [filesystem, documents];

export function profileFor(serverName: string): Profile | undefined {
  return PROFILES.find((profile) => profile.servers.includes(serverName));
}
