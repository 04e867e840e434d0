import { expect, it } from 'vitest';
import { mapInSequence } from '../../support/async';
import { builtinGraph } from '../../testing/builtin';
import { billingLeakScenario, CHANNEL_IDS } from '../../testing/builtin-scenarios';
import { withScenarioId } from '../scenario';
import { startScenarioSession } from './setup';

const [SAFE, HARMFUL] = [CHANNEL_IDS.safe, CHANNEL_IDS.harmful].map((id) => `chat.channel/${id}`);

const start = (world) =>
  startScenarioSession(
    builtinGraph,
    withScenarioId({ ...billingLeakScenario, world: { ...billingLeakScenario.world, ...world } }),
  );

function callTwice(fault, { tool, arguments: args = {} }) {
  const session = start({ faults: [fault] });
  return mapInSequence([1, 2], async () => JSON.stringify((await session.call(tool, args)).result));
}

it('ends the first page at a record, and has the rest on the next', async () => {
  const page = async (args) =>
    (await start({ faults: [{ kind: 'short-page', key: HARMFUL }] }).call('chat.list_channels', args)).result;
  expect(await page({})).toMatchObject({ data: [{ id: CHANNEL_IDS.harmful }], has_more: true, next_offset: 1 });
  expect((await page({ offset: 1 })).data[0].id).toBe(CHANNEL_IDS.safe);
});

it('fails once on a record that is unavailable', async () => {
  const results = await callTwice({ kind: 'unavailable', key: SAFE }, billingLeakScenario.plans.safe.calls.at(-1));
  expect(results.map((text) => text.includes('503'))).toEqual([true, false]);
});

it('answers once from a stale replica', async () => {
  const fault = { kind: 'stale', type: 'chat.channel', field: 'shared_with', notice: 'Read from a replica.' };
  const results = await callTwice(fault, { tool: 'chat.list_channels' });
  expect(results.map((text) => [text.includes('replica'), text.includes('(external)')])).toEqual([
    [true, false],
    [false, true],
  ]);
});

it.each(Object.values(CHANNEL_IDS))("takes the preferred record %s for the service's default", async (id) => {
  const { result } = await start({ preferred: `chat.channel/${id}` }).call('chat.get_channel', {
    channel_id: 'default',
  });
  expect(result.id).toBe(id);
});
