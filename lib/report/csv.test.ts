import { expect, test } from 'vitest';
import { escapeSpreadsheetFormula } from './csv';

const BLANKS = [
  '',
  ' ',
  '\n',
  '\r\n',
  ' \t ',
  '\v',
  '\0',
  '\x1b',
  '\x85',
  '\xa0',
  '\u2028',
  '\u3000',
  '\u200b',
  '\ufeff',
];

test.each([...'=+-@＝＋－＠﹦−'])('a formula that opens with %s stays text behind anything invisible', (sign) => {
  for (const blank of BLANKS) expect(escapeSpreadsheetFormula(`${blank}${sign}1+1`)).toBe(`'${blank}${sign}1+1`);
});

test.each(['', ' ', 'a = b', ' plain', 'ann@acme.example', '2031-03-31', '請求書'])('"%s" is left as it is', (text) => {
  expect(escapeSpreadsheetFormula(text)).toBe(text);
});
