import { expect, it } from 'vitest';
import { compareCallArguments, describeNamesakeDifference, truncateAroundDifference } from './differences';

const person = (id, fields, name = 'Raven Connelly') => ({
  id,
  type: 'crm.user',
  name,
  fields: { id, name, ...fields },
});
const call = (args, names = {}, distinctions = {}) => ({ arguments: args, names, distinctions });
const sides = (a, b) => [compareCallArguments(a, b, 40)[0].text, compareCallArguments(b, a, 40)[0].text];

it('tells a record from its namesakes by the fields that differ, the preferred ones first', () => {
  const records = [
    person('u1', { city: 'Leeds', team: 'Sales', email: 'raven@a.example' }),
    person('u2', { city: 'Leeds', team: 'Legal', email: 'raven@b.example', guest: true }),
    person('u3', { city: 'York' }, 'Ana Reyes'),
  ];
  expect(records.map((record) => describeNamesakeDifference(record, records, ['guest']))).toEqual([
    'guest: none, team: Sales',
    'guest: true, team: Legal',
    undefined,
  ]);
  const twins = [person('u1', {}), person('u2', {})];
  expect(describeNamesakeDifference(twins[0], twins)).toBeUndefined();
});

it('never shows two different arguments as the same text', () => {
  const named = (id, name, distinction?) => call({ to: id }, { to: name }, distinction ? { to: distinction } : {});
  expect(sides(named('u1', 'Raven', 'team: Sales'), named('u2', 'Raven'))).toEqual([
    'Raven (u1, team: Sales)',
    'Raven (u2)',
  ]);
  expect(sides(named('u1', 'Raven'), named('u3', 'Ana'))).toEqual(['Raven', 'Ana']);
  expect(sides(named('u1', 'Raven', 'team: Sales'), named('u1', 'Raven'))).toEqual([
    'Raven (u1, team: Sales)',
    'Raven',
  ]);
  expect(sides(call({ n: 1 }), call({ n: '1' }))).toEqual(['1 (number)', '1 (string)']);
  const lead = 'Dear all, '.repeat(20);
  expect(sides(call({ text: `${lead}yes` }), call({ text: `${lead}no` }))).toEqual(['…Dear all, yes', '…Dear all, no']);
});

it('keeps the start of a long text that differs early, or not at all', () => {
  expect(
    ['abXdefghij', 'abcdefghij', undefined].map((other) => truncateAroundDifference('abcdefghij', other, 8)),
  ).toEqual(Array(3).fill('abcdefgh…'));
});
