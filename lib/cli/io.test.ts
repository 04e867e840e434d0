import { expect, test } from 'vitest';
import { formatTextTable } from './io';

test('a table has no borders, and its numbers are aligned right', () => {
  expect(
    formatTextTable([
      ['mail', 7, ''],
      ['calendar', 120, 'note'],
    ]),
  ).toEqual(['  mail        7', '  calendar  120  note']);
  expect(formatTextTable([])).toEqual([]);
});

test('wide characters and combining marks line up', () => {
  expect(
    formatTextTable([
      ['請求書', 1],
      ['cafe\u0301', 2],
      ['📦', 3],
    ]),
  ).toEqual(['  請求書  1', '  cafe\u0301    2', '  📦      3']);
});

test("a cell's escapes are disarmed, and its further lines stay in their column", () => {
  expect(
    formatTextTable([
      ['\u001b[31mred', 'one\ntwo'],
      ['\r\u009b', 'three'],
    ]),
  ).toEqual(['  \uFFFD[31mred  one', '            two', '  \uFFFD\uFFFD        three']);
});
