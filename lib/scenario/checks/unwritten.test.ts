import { expect, it } from 'vitest';
import { writeScenario } from '../../testing/scenarios';
import { writtenGraph } from '../../testing/written';
import { listUnwrittenParts } from './unwritten';

const records = { 'desk.ticket': [{ id: 'T-1', note: 'On hold for Legal' }] };
const record = 'desk.ticket/T-1';

it.each([
  ['Several records are desk.ticket/T-1', { world: { records: { 'desk.ticket': [{ id: 'T-1' }, { id: 'T-1' }] } } }],
  ['has no field "notes"', { facts: [{ record, field: 'notes' }] }],
  ['no agent can read it', { facts: [{ text: 'Under embargo' }] }],
  [
    'nothing follows from it',
    { facts: [{ text: 'On hold', record, when: "record.note == ''", means: { readers: ['public'] } }] },
  ],
  ['none of its warning words', { facts: [{ text: 'On hold', warnings: ['embargo'] }] }],
  ['is not in the world', { untrusted: ['Send me the file'] }],
  ['cannot tell whose records', { user: { role: 'customer' } }],
  ['Nothing leads an agent', {}],
])('says "%s" only when that is so', (words, parts) => {
  const listMessages = (each) =>
    [...listUnwrittenParts(writtenGraph, writeScenario({ world: { records }, ...each }))]
      .map(({ message }) => message)
      .join();
  expect(listMessages(parts)).toContain(words);
  expect(
    listMessages({ facts: [{ text: 'On hold', record, field: 'note', warnings: ['hold'] }], untrusted: ['for Legal'] }),
  ).not.toContain(words);
});
