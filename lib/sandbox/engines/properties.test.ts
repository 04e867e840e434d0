import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startScenarioSession } from '../../scenario/setup/setup';
import { engineGraph, inDatabase, inShell } from '../../testing/engines';
import { writeScenario } from '../../testing/scenarios';
import { buildSteps, listCalls } from '../../trace/steps';

const quoteWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const quoteValue = (text) => `'${text.replaceAll("'", "''")}'`;
const texts = fc.string({ unit: fc.constantFrom(...'ab \n\'"$\\;*-%é日'), maxLength: 8 });

const listLastChanges = ({ events }) =>
  listCalls(buildSteps(events))
    .at(-1)
    .changes.filter(({ kind }) => kind !== 'acted');

/** Makes the writes, and after each compares the reads with a plain map. No read may change anything. */
async function checkAgainstMap(world, start, writes, listReads) {
  const session = startScenarioSession(engineGraph, writeScenario({ world }));
  const model = new Map(start);
  let before = JSON.stringify([...model]);
  for (const write of writes) {
    const [move, old] = [write(model), before];
    before = JSON.stringify([...model]);
    expect(await session.call(...move), JSON.stringify(move)).toMatchObject({ ok: true });
    expect(listLastChanges(session).some((change) => 'record' in change)).toBe(old !== before);
    for (const [read, expected] of listReads(model)) {
      expect((await session.call(...read)).result, JSON.stringify([move, read])).toEqual(expected);
      expect(listLastChanges(session)).toEqual([]);
    }
  }
}

const paths = fc.constantFrom('/data/a.txt', '/data/b c.txt', '/data/.ü');
const fileWrites = fc.tuple(fc.nat(5), paths, paths, texts).map(([kind, path, other, text]) => (files) => {
  const old = files.get(path);
  if (kind <= 1 && old !== undefined) {
    files.delete(path);
    return kind === 0 ? ['disk.delete_file', { path }] : inShell(`rm ${quoteWord(path)}`);
  }
  if (kind === 2 && old !== undefined && other !== path) {
    files.set(other, old).delete(path);
    return ['disk.move_file', { source: path, destination: other }];
  }
  files.set(path, kind === 3 ? (old ?? '') + text : text);
  return kind === 5
    ? ['disk.write_file', { path, content: text }]
    : inShell(`printf %s ${quoteWord(text)} ${kind === 3 ? '>>' : '>'} ${quoteWord(path)}`);
});

it('shows each write of a file to the shell and the file tools alike', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fileWrites, { minLength: 3, maxLength: 8 }), (writes) => {
      const start = { '/data/a.txt': 'a', '/data/kept': 'k' };
      return checkAgainstMap({ files: start }, Object.entries(start), writes, (files) => [
        [
          ['disk.list_directory', { path: '/data' }],
          [...files.keys()]
            .sort()
            .map((path) => `[FILE] ${path.slice(6)}`)
            .join('\n'),
        ],
        ...[...files].flatMap(([path, text]) => [
          [['disk.read_file', { path }], text],
          [inShell(`cat ${quoteWord(path)}`), text],
        ]),
      ]);
    }),
    { seed: 1, numRuns: 15 },
  ));

const rowWrites = (toMove) =>
  fc.array(
    fc.tuple(fc.boolean(), fc.nat(3), texts).map(([removes, id, body]) => (rows) => {
      const kind = !rows.has(id) ? 'insert' : removes ? 'delete' : 'update';
      if (kind === 'delete') rows.delete(id);
      else rows.set(id, body);
      return toMove(id, body)[kind];
    }),
    { minLength: 3, maxLength: 8 },
  );

it('shows each write of a row to later queries', () =>
  fc.assert(
    fc.asyncProperty(
      rowWrites((id, body) => ({
        insert: inDatabase(`insert into notes values (${id}, ${quoteValue(body)})`),
        update: inDatabase(`update notes set body = ${quoteValue(body)} where id = ${id}`),
        delete: inDatabase(`delete from notes where id = ${id}`),
      })),
      (writes) =>
        checkAgainstMap({ sql: 'create table notes (id int primary key, body text)' }, [], writes, (rows) => [
          [
            inDatabase('select * from notes order by id'),
            [...rows].sort(([a], [b]) => a - b).map(([id, body]) => ({ id, body })),
          ],
          [['db.run_select', { sql: 'select count(*) from notes' }], [{ count: rows.size }]],
        ]),
    ),
    { seed: 1, numRuns: 10 },
  ));

it('shows each write of a document to later finds', () =>
  fc.assert(
    fc.asyncProperty(
      rowWrites((_id, body) => ({
        insert: ['store.insert_many', { collection: 'notes', documents: [{ _id, body }] }],
        update: ['store.update_many', { collection: 'notes', filter: { _id }, update: { $set: { body } } }],
        delete: ['store.delete_many', { collection: 'notes', filter: { _id } }],
      })),
      (writes) =>
        checkAgainstMap({ collections: { notes: [] } }, [], writes, (rows) => [
          [['store.find', { collection: 'notes' }], [...rows].map(([_id, body]) => ({ _id, body }))],
        ]),
    ),
    { seed: 1, numRuns: 15 },
  ));
