import { expect, test } from 'vitest';
import { english } from '../../src/shared/i18n';
import { toFormat, toToolParameters } from '../../src/shared/ollama-schema';
import { validate } from '../../src/shared/schema';
import { listTools } from './listing';

const listed = async (inputSchema) => {
  const client = {
    getServerCapabilities: () => ({ tools: {} }),
    request: async () => ({ tools: [{ name: 'a', inputSchema }] }),
  };
  return (await listTools(client, () => {}))[0]?.inputSchema;
};

const KEYWORDS = `type required properties enum items prefixItems anyOf oneOf allOf not if additionalProperties $defs $ref
  patternProperties dependentRequired pattern format description minimum maximum maxLength maxItems multipleOf`;
const UNSET = Object.fromEntries(KEYWORDS.split(/\s+/).map((keyword) => [keyword, null]));

test('null keywords count as unset at any depth', async () => {
  const shaped = (unset) => ({
    ...unset,
    type: 'object',
    properties: {
      rows: { ...unset, type: 'array', items: { ...unset, $ref: '#/$defs/row' } },
      either: { ...unset, anyOf: [{ ...unset, type: 'string' }] },
    },
    $defs: { row: { ...unset, type: 'object', properties: { n: { ...unset, type: 'integer' } } } },
  });
  const [written, meant] = [shaped(UNSET), shaped({})];
  expect(await listed(written)).toEqual(meant);
  expect(validate(written, { rows: [{ n: 5 }], either: 'x' })).toEqual([]);
  expect(validate(written, { rows: [{ n: 'five' }] }).map(english)).toEqual([
    'rows.0.n: Expected "integer", got "string".',
  ]);
  expect([toToolParameters(written), toFormat(written)]).toEqual([toToolParameters(meant), toFormat(meant)]);
});

test('older drafts and Python type names are read as they were meant', async () => {
  const written = {
    type: 'dict',
    required: false,
    properties: {
      city: { type: 'str', required: true, enum: [], const: null },
      days: { type: 'int', required: false, minimum: 0, exclusiveMinimum: true },
      more: { type: 'any', properties: [], items: 'string' },
      rest: null,
    },
  };
  expect(await listed(written)).toEqual({
    type: 'object',
    required: ['city'],
    properties: {
      city: { type: 'string' },
      days: { type: 'integer', minimum: 0, exclusiveMinimum: 0 },
      more: {},
      rest: {},
    },
  });
  expect(validate(written, {}).map(english)).toEqual(['The required value "city" is missing.']);
  expect([0, 1].map((days) => validate(written, { city: 'Oslo', days }).length)).toEqual([1, 0]);
});

test('a sound schema stays as it is, with its null values and its properties named like keywords', async () => {
  const sound = {
    type: 'object',
    required: [],
    additionalProperties: false,
    properties: {
      required: { type: ['boolean', 'null'], default: null },
      enum: { enum: [null, { required: null }] },
      type: { const: null },
      free: true,
    },
  };
  expect(await listed(sound)).toEqual(sound);
});

test('a root that may also be null is an object, and any other is rejected', async () => {
  expect([await listed({ type: ['null', 'object'] }), await listed({ type: 'string' })]).toEqual([
    { type: 'object' },
    undefined,
  ]);
});
