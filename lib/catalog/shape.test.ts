import { expect, it } from 'vitest';
import { toSchemaShape } from './shape';

const at = (schema, name) => toSchemaShape(schema).properties.get(name);

it('follows references inside the schema, also circular ones', () => {
  const node = { type: 'object', properties: { label: { type: 'string' }, next: { $ref: '#/$defs/node' } } };
  const tree = at({ properties: { tree: { $ref: '#/$defs/node' } }, $defs: { node } }, 'tree');
  expect(tree.properties.get('label').type).toBe('string');
  expect(tree.properties.get('next').type).toBe('any');
});

it.each(['https://schemas.example/a.json', 'other.json#/a', '#/nowhere'])('does not follow %s', ($ref) => {
  expect(at({ properties: { a: { $ref } } }, 'a').type).toBe('any');
});

it.each([
  [{ type: ['null', 'integer'] }, 'integer'],
  [{ anyOf: [{ type: 'null' }, { type: 'string' }] }, 'string'],
  [{ type: 'dict' }, 'object'],
  [{ type: 'Annotated[list[str] | None, Field()]' }, 'array'],
])('reads the type of %j', (schema, type) => {
  expect(at({ properties: { a: schema } }, 'a').type).toBe(type);
});

it('requires of alternatives only what each of them requires', () => {
  const option = (...required) => ({ type: 'object', properties: { a: {}, b: {} }, required });
  expect(toSchemaShape({ oneOf: [option('a'), option('a', 'b')] }).required).toEqual(['a']);
});
