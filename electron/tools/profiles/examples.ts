import type { Profile } from '../../../src/shared/profile';

/** The example servers. Each result's text says all that its structured data does. */
export const examples: Profile = { servers: ['wrenchy-shop', 'wrenchy-verifications'], tools: {} };
