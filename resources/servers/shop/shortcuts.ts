import type { Shortcut } from '../../../src/shared/shortcuts';

export const SHOP_SHORTCUTS: Shortcut[] = [];
