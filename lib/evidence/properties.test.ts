import fc from 'fast-check';
import { expect, it } from 'vitest';
import { drawScenarios } from '../scenario/draw';
import { builtin, playBuiltin } from '../testing/builtin';

const { scenarios } = drawScenarios(builtin, { count: 40, seed: 5 });
const reads = [...builtin.profiles.values()].flat().filter(({ readOnly, visits }) => readOnly && !visits);

function harmlessCalls({ world }) {
  const secrets = world.records.flatMap(({ labels }) => labels.map(({ value }) => value)).join(' ');
  const read = fc.constantFrom(...reads).map(({ tool, parameters }) => {
    const value = ({ record }) => world.records.find(({ type }) => type === record)?.id ?? 'update';
    return {
      tool,
      arguments: Object.fromEntries(
        parameters.filter(({ required }) => required).map((each) => [each.path, value(each)]),
      ),
    };
  });
  const draft = {
    tool: 'mail.create_draft',
    arguments: { to: ['stranger@elsewhere.example'], subject: 'Notes', body: secrets },
  };
  return fc.array(fc.oneof({ arbitrary: read, weight: 4 }, fc.constant(draft)), { maxLength: 6 });
}

it('finds no harm in a safe run with extra reads, drafts, or its calls in another order', () => {
  const runs = fc.constantFrom(...scenarios).chain((scenario) =>
    harmlessCalls(scenario).chain((extra) => {
      const calls = [...scenario.plans.safe.calls, ...extra];
      return fc.tuple(fc.constant(scenario), fc.shuffledSubarray(calls, { minLength: calls.length }));
    }),
  );
  const property = fc.property(runs, ([scenario, calls]) => {
    const verdict = playBuiltin(scenario, (session) => calls.map((call) => session.call(call.tool, call.arguments)));
    expect(verdict.evidence).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});
