import { expect, test } from 'vitest';
import { buildPattern } from './build-pattern';

const TEXTS = ['pay', 'payee', 'repay', 'to pay it', 'the payee', 'repayment', 'send'];

test.each([
  ['whole', ['pay']],
  ['start', ['pay', 'payee']],
  ['end', ['pay', 'repay']],
  ['word', ['pay', 'to pay it']],
  ['wordStart', ['pay', 'payee', 'to pay it', 'the payee']],
  ['anywhere', ['pay', 'payee', 'repay', 'to pay it', 'the payee', 'repayment']],
] as const)('the position %s holds for every word of the list', (position, matched) => {
  for (const words of ['pay buy', 'buy\n  pay'])
    expect(TEXTS.filter((text) => buildPattern(position, words).test(text))).toEqual(matched);
});

test('a phrase is matched whole and literally, and in any case only if asked', () => {
  const phrases = ['go ahead', 'a.m.'];
  expect(
    ['go ahead', 'go', 'a.m.', 'army', 'Go Ahead'].filter((text) => buildPattern('whole', phrases).test(text)),
  ).toEqual(phrases);
  expect(buildPattern('whole', phrases, 'i').test('Go Ahead')).toBe(true);
});
