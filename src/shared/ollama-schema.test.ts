import { expect, test } from 'vitest';
import { english } from './i18n';
import { droppedKeywords, toFormat, toToolParameters } from './ollama-schema';
import { validate } from './schema';

const schema = {
  type: 'object',
  $defs: {
    node: {
      type: 'object',
      properties: { label: { type: 'string', pattern: '\\d' }, child: { $ref: '#/$defs/node' } },
    },
  },
  properties: {
    tree: { $ref: '#/$defs/node' },
    kind: { oneOf: [{ const: 'a' }, { type: 'number', minimum: 1 }] },
    any: true,
  },
  required: ['tree'],
};

test('tool parameters hold only what Ollama keeps, with the limits in words', () => {
  expect(toToolParameters(schema)).toEqual({
    type: 'object',
    required: ['tree'],
    properties: {
      tree: {
        type: 'object',
        properties: { label: { type: 'string', description: '(pattern "\\\\d")' }, child: { type: 'object' } },
      },
      kind: { anyOf: [{ enum: ['a'] }, { type: 'number', description: '(minimum 1)' }] },
      any: {},
    },
  });
  expect(droppedKeywords(schema)).toEqual(['$defs', '$ref', 'oneOf']);
});

test('a format has no reference or pattern, and validation still uses the original', () => {
  expect(JSON.stringify(toFormat(schema))).not.toMatch(/\$ref|pattern|oneOf/);
  expect(validate(toFormat(schema), { tree: { label: 'x' } })).toEqual([]);
  expect(validate(schema, { tree: { label: 'x' } }).map(english)).toEqual([
    'tree.label: String does not match pattern.',
  ]);
});

test('a format that would make a huge grammar is loosened', () => {
  const huge = {
    type: 'object',
    properties: {
      city: { enum: Array.from({ length: 5000 }, (_, n) => `city ${n}`) },
      note: { type: 'string', maxLength: 9000 },
    },
  };
  expect(toFormat(huge).properties).toEqual({ city: { type: 'string' }, note: { type: 'string' } });
});

test('a schema that cannot be checked lets nothing through', () => {
  expect(validate({ $ref: '#/nowhere' }, {}).map(english)[0]).toMatch(/cannot be checked/);
});
