import { expect, it } from 'vitest';
import { addFixtureCatalogue, CARELESS_TARGET, drawFixtureScenarios } from '../testing/campaigns';
import { setUpWorkspacePerTest } from '../testing/workspace';
import { findStoredRun } from './find-runs';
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
