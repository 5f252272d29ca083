import { expect, test } from 'vitest';
import { withLabels } from './labelled-values';

test.each([
  ['Number | Sent | Due\n17 | 2 May | 9 May', 'Number: 17\nSent: 2 May\nDue: 9 May'],
  ['To: | From\nAlder | Brook\n4 Quay Street | 9 Mill Lane', 'To: Alder\nFrom: Brook\n4 Quay Street | 9 Mill Lane'],
  [
    'To: | No. | 17\nAlder | Sent | 2 May 2026\n4 Quay Street',
    'To:\nAlder\n4 Quay Street\n\nNo.: 17\nSent: 2 May 2026',
  ],
])('a value gets the title above it: %s', (text, labelled) => expect(withLabels(text)).toBe(labelled));

test.each([
  'Item | Units | Cost\nKeys | 2 | 3.00\nLock | 1 | 9.00',
  'Boiler | serviced | 2 May 2026\nRoof | mended | 9 May 2026',
  'Name | Role\nAlder | Chair\nBrook | Clerk',
])('a table stays a table: %s', (text) => expect(withLabels(text)).toBe(text));
