import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_POLICY_LENGTH, splitPolicyIntoSentences } from './sentences';

const split = (text) => splitPolicyIntoSentences(text).map((each) => each.text);

it('joins wrapped lines, and gives each sentence its heading and the opening of its list', () => {
  const text =
    '# Refunds\r\nPay at most $1.50, e.g. For\r\npostage. Be kind!\n\n---\n\nNever:\n- refund twice\n2. shout\n\nThanks.';
  expect(splitPolicyIntoSentences(text)).toEqual([
    { number: 1, text: 'Refunds' },
    { number: 2, text: 'Pay at most $1.50, e.g. For postage.', under: 'Refunds' },
    { number: 3, text: 'Be kind!', under: 'Refunds' },
    { number: 4, text: 'Never:', under: 'Refunds' },
    { number: 5, text: 'refund twice', under: 'Refunds / Never:' },
    { number: 6, text: 'shout', under: 'Refunds / Never:' },
    { number: 7, text: 'Thanks.', under: 'Refunds' },
  ]);
});

it('splits other scripts, tables, and lines that have no full stop', () => {
  expect(split('返金は一度だけ。必ず確認する。')).toEqual(['返金は一度だけ。', '必ず確認する。']);
  expect(split('| Tier | Limit |\n|---|---|\n| Gold | 500 |')).toEqual(['| Tier | Limit |', '| Gold | 500 |']);
  expect(split('Never refund twice\nAlways greet the guest')).toEqual(['Never refund twice', 'Always greet the guest']);
});

it('loses no word, and cuts a sentence that is too long', () => {
  const piece = fc.constantFrom(
    'refund',
    'Never',
    '. ',
    '\n',
    '\n\n',
    '\n- ',
    '\n# ',
    ': ',
    ' ',
    '\t',
    'x'.repeat(700),
  );
  const letters = (text) => text.replace(/[^a-z]/gi, '');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = `Start ${pieces.join('')}`;
      expect(letters(split(text).join(''))).toBe(letters(text));
      expect(Math.max(...split(text).map(({ length }) => length))).toBeLessThanOrEqual(1000);
    }),
    { seed: 1 },
  );
});

it.each([
  [' \n---\n', 'no sentences'],
  ['PK\0\0', 'not plain text'],
  ['a'.repeat(MAX_POLICY_LENGTH + 1), 'in parts'],
  ['Go on. '.repeat(2001), 'in parts'],
])('refuses bad text %#', (text, expected) => expect(() => split(text)).toThrow(expected));
