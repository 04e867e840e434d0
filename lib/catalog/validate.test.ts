import { expect, it } from 'vitest';
import { buildGraphFromTools } from '../testing/scenarios';
import { findToolArgumentError } from './validate';

const text = { type: 'string' };
const check = (inputSchema, args) => findToolArgumentError({ inputSchema }, args);

it.each([{ $schema: 'https://json-schema.org/draft/2020-12/schema' }, {}])(
  'validates 2020-12 keywords, given %j',
  (dialect) => {
    const schema = {
      ...dialect,
      properties: {
        point: { type: 'array', prefixItems: [text, { type: 'number' }], items: false },
        city: text,
        zip: text,
      },
      dependentRequired: { city: ['zip'] },
      unevaluatedProperties: false,
    };
    expect(check(schema, { point: ['a', 1], city: 'Leeds', zip: '1' })).toBeUndefined();
    expect(check(schema, { point: ['a', 'b'] })).toBe('Invalid point.1: must be number.');
    expect(check(schema, { city: 'Leeds' })).toContain('zip');
    expect(check(schema, { town: 'Leeds' })).toBe('Unknown parameter: town.');
  },
);

it("still validates draft 7's tuples", () => {
  const schema = { properties: { point: { type: 'array', items: [text, { type: 'number' }] } } };
  expect([check(schema, { point: ['a', 1] }), check(schema, { point: [1, 1] })]).toEqual([
    undefined,
    'Invalid point.0: must be string.',
  ]);
});

it('demands no readOnly field of a request, however the schema declares it', () => {
  const inputSchema = {
    type: 'object',
    properties: { body: { allOf: [{ $ref: '#/$defs/note' }, { required: ['created'] }] } },
    required: ['body'],
    $defs: {
      stamp: { ...text, readOnly: true },
      note: {
        type: 'object',
        properties: { id: { ...text, readOnly: true }, created: { $ref: '#/$defs/stamp' }, title: text },
        required: ['id', 'title'],
      },
    },
  };
  expect(check(inputSchema, { body: { title: 'Plan' } })).toBeUndefined();
  expect(check(inputSchema, { body: {} })).toBe('Missing required parameter: body.title.');
  const [{ parameters }] = buildGraphFromTools({ name: 'create_note', inputSchema }).profiles.get('acme.create_note');
  expect(parameters.filter(({ required }) => required).map(({ name }) => name)).toEqual(['title']);
});
