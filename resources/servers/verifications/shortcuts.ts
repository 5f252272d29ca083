import type { Shortcut } from '../../../src/shared/shortcuts';

export const VERIFICATION_SHORTCUTS: Shortcut[] = [];
