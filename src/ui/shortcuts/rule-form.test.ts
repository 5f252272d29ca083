import { expect, test } from 'vitest';
import { SHOP_SHORTCUTS } from '../../../resources/shortcuts/shop';
import { VERIFICATION_SHORTCUTS } from '../../../resources/shortcuts/verifications';
import { formOf, ruleOf } from './rule-form';

const ODD = {
  name: 'a',
  phrases: ['find {n}'],
  tool: 't',
  arguments: { text: '12', empty: '', list: [1], off: false },
  slots: { n: { values: { dozen: 12, code: '007' } } },
};

test.each([...SHOP_SHORTCUTS, ...VERIFICATION_SHORTCUTS, ODD])(
  '$name comes back from an untouched form as it was',
  (rule) => {
    expect(ruleOf(formOf(rule), rule)).toEqual(rule);
  },
);

test("typed values take the types of the tool's schema", () => {
  const schema = {
    type: 'object',
    properties: { limit: { type: 'integer' }, zip: { type: 'string' }, n: { type: 'number' } },
  };
  const start = { name: 'a', phrases: ['find {n}'], tool: 't' };
  const form = {
    ...formOf(start),
    fixed: { limit: '5', zip: '01234' },
    slots: { n: { words: '', except: '', values: 'dozen = 12\n' } },
  };
  expect(ruleOf(form, start, schema)).toMatchObject({
    arguments: { limit: 5, zip: '01234' },
    slots: { n: { values: { dozen: 12 } } },
  });
});
