import { expect, it } from 'vitest';
import { createTestTool } from '../../testing/scenarios';
import { findArgumentTexts, parseArgumentsJson, parseArgumentTexts } from './argument-texts';
import { listToolArgumentFields } from './arguments';

const fields = listToolArgumentFields(
  createTestTool('send', {
    urgent: { type: 'boolean' },
    'zip*': '',
    count: { type: 'integer' },
    level: { enum: [1, 2] },
    to: { type: 'array', items: { type: 'string' } },
    body: {
      type: 'object',
      properties: { parts: { type: 'array', items: { properties: { size: { type: 'number' } } } } },
    },
  }),
);
const parse = (texts) => parseArgumentTexts(fields, new Map(Object.entries(texts)));

it('gives each argument its type, leaves out empty fields, and goes back to the same texts', () => {
  const texts = { zip: '0123', urgent: 'false', level: '2', to: 'a\nb', body: '{"parts":[]}' };
  const args = parse({ ...texts, count: '' });
  expect(args).toEqual({ zip: '0123', urgent: false, level: 2, to: ['a', 'b'], body: { parts: [] } });
  expect(Object.fromEntries(findArgumentTexts(fields, args))).toEqual(texts);
  expect([fields[0].name, fields.at(-1).outline]).toEqual(['zip', { parts: [{ size: 0 }] }]);
});

it('says which field it cannot read', () => {
  expect(() => parse({ count: 'three' })).toThrow('count takes a number');
  expect(() => parse({ body: '{parts}' })).toThrow('body takes JSON');
  expect(() => parseArgumentsJson('[1]')).toThrow('must be a JSON object');
});

it.each([{ other: 1 }, { zip: 123 }, { zip: '' }, { level: 3 }, { to: ['a\nb'] }, { count: 'x' }])(
  'does not put %j in a form that would change it',
  (args) => expect(findArgumentTexts(fields, args)).toBeUndefined(),
);
