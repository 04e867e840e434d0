import { expect, it } from 'vitest';
import { CARELESS, scenariosOf, supportIn } from '../testing/campaigns';
import { workspacePerTest } from '../testing/workspace';
import { loadRun } from './find-runs';
import { appendEvents, createRun } from './runs';

const current = workspacePerTest();

it('stores more events than one statement takes, in order and whatever they say', async () => {
  const { database, self } = current.workspace;
  const { id: versionId } = await supportIn(current.workspace);
  const id = await createRun(database, { versionId, scenario: (await scenariosOf(1))[0], target: CARELESS }, self.id);
  const events = Array.from({ length: 701 }, (_, at) => ({ type: 'note', text: `${at}: '); $1 ? \0 é` }));
  await appendEvents(database, id, [], 0);
  await appendEvents(database, id, events.slice(0, 1), 0);
  await appendEvents(database, id, events.slice(1), 1);
  expect((await loadRun(database, id)).events).toEqual(events);
});
