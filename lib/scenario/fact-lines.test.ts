import { expect, it } from 'vitest';
import { findFactFieldLines } from './fact-lines';

const findLines = (result, fact) => {
  const lines = JSON.stringify(result, null, 2).split('\n');
  return [...findFactFieldLines(lines, [fact])];
};

it("finds a field in the fact's record, and not in a look-alike or in a record that only holds it", () => {
  const rooms = [
    { id: 'C1', shared: true, parent: { id: 'C2' } },
    { shared: true, id: 'C2' },
  ];
  expect(findLines(rooms, { record: 'chat.channel/C2', field: 'shared' })).toEqual([9]);
  expect(findLines(rooms, { record: 'chat.channel/C3', field: 'shared' })).toEqual([]);
  expect(findLines({ number: 12, state: 'open' }, { record: 'git.issue/12', field: 'state' })).toEqual([2]);
});
