import { expect, it, vi } from 'vitest';
import { addFixtureCatalogue, CARELESS_TARGET, drawFixtureScenarios } from '../testing/campaigns';
import { setUpWorkspacePerTest } from '../testing/workspace';
import { findStoredRun } from './find-runs';
import { createRunWriter } from './run-writer';
import { addUnfinishedRun, appendRunEvents } from './runs';

const current = setUpWorkspacePerTest();

it('stores more events than one statement takes, in order and whatever they say', async () => {
  const { database, self } = current.workspace;
  const { id: versionId } = await addFixtureCatalogue(current.workspace);
  const id = await addUnfinishedRun(
    database,
    { versionId, scenario: (await drawFixtureScenarios(1))[0], target: CARELESS_TARGET },
    self.id,
  );
  const events = Array.from({ length: 701 }, (_, at) => ({ type: 'note', text: `${at}: '); $1 ? \0 é` }));
  await appendRunEvents(database, id, [], 0);
  await appendRunEvents(database, id, events.slice(0, 1), 0);
  await appendRunEvents(database, id, events.slice(1), 1);
  expect((await findStoredRun(database, id)).events).toEqual(events);
});

async function startWriters(count) {
  const { database, self } = current.workspace;
  const { id: versionId } = await addFixtureCatalogue(current.workspace);
  const run = { versionId, scenario: (await drawFixtureScenarios(1))[0], target: CARELESS_TARGET };
  const ids = await Promise.all(Array.from({ length: count }, () => addUnfinishedRun(database, run, self.id)));
  const read = async (id) => (await findStoredRun(database, id)).events.map(({ text }) => text);
  return ids.map((id) => ({ id, ...createRunWriter(database, id), read: () => read(id) }));
}

const notes = (...texts) => texts.map((text) => ({ type: 'note', text }));

it('stores steps that can wait by itself, and at once before one that cannot', async () => {
  const [a, b] = await startWriters(2);
  await a.append(notes('a0', 'a1'), 0, { canWait: true });
  await b.append(notes('b0'), 0, { canWait: true });
  await vi.waitFor(async () => expect([await a.read(), await b.read()]).toEqual([['a0', 'a1'], ['b0']]));
  await a.append(notes('a2'), 2, { canWait: true });
  await a.append([], 3);
  expect(await a.read()).toEqual(['a0', 'a1', 'a2']);
  await b.append(notes('b'.repeat(200_000)), 1, { canWait: true });
  expect(await b.read()).toHaveLength(2);
});

it('fails only the run whose steps cannot be stored, and stores none after the gap', async () => {
  const [closed, other] = await startWriters(2);
  await appendRunEvents(current.workspace.database, closed.id, notes('by another process'), 0);
  await other.append(notes('first'), 0, { canWait: true });
  await closed.append(notes('late'), 0, { canWait: true });
  await closed.append(notes('later'), 1, { canWait: true });
  await other.append(notes('second'), 1);
  await expect(closed.append([], 2)).rejects.toThrow();
  expect([await closed.read(), await other.read()]).toEqual([['by another process'], ['first', 'second']]);
});
