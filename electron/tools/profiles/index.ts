import type { Profile } from '../../../src/shared/profile';
import { filesystem } from './filesystem';

const PROFILES: Profile[] = [filesystem];

export function profileFor(serverName: string): Profile | undefined {
  return PROFILES.find((profile) => profile.servers.includes(serverName));
}
