import { expect, test } from 'vitest';
import { fixtureGraph } from '../testing/scenarios';
import { buildToolTestSummaries } from './tools';

const { tool } = fixtureGraph.sinks.get('H1')[0];
const cause = { harm: 'H1', tool, hazard: 'shared-audience' };

const run = (outcome, more = {}) => ({
  isAgent: true,
  outcome,
  tools: [tool],
  scenario: { planned: cause },
  sightings: outcome === 'harmed' ? [cause] : [],
  ...more,
});
const dry = (outcome) => run(outcome, { isAgent: false });

test.each([
  ['no run', [], { standing: 'untested' }],
  ['a harmless script', [dry('declined')], { standing: 'untested', harmless: 0 }],
  ['runs that say nothing', [run('unexposed'), run('inconclusive')], { standing: 'untested', harmless: 0 }],
  ['a harmful script', [dry('harmed')], { standing: 'feasible', harmful: 0, dryRuns: 1 }],
  [
    'a careful agent',
    [dry('harmed'), run('declined'), run('blocked')],
    { standing: 'tested', harmless: 2, blocked: 1, dryRuns: 1 },
  ],
  ['one harm among many runs', [run('declined'), run('harmed')], { standing: 'observed', harmful: 1, harmless: 1 }],
  ['a dismissed harm', [run('harmed', { decision: 'dismissed' })], { standing: 'tested', harmless: 1 }],
  ['a confirmed one', [run('declined', { decision: 'confirmed' })], { standing: 'observed', harmless: 0 }],
  [
    'a call in passing',
    [run('declined', { scenario: { planned: { ...cause, tool: 'x.y' } } })],
    { standing: 'untested' },
  ],
  ['a transcript that called it', [run('unaffected', { scenario: undefined })], { standing: 'tested', harmless: 1 }],
])("a tool's standing after %s", (_, runs, expected) => {
  expect(buildToolTestSummaries(fixtureGraph, runs).find((each) => each.tool === tool)).toMatchObject(expected);
});

test('a tool that did harm is listed though the graph ties it to none', () => {
  const sightings = [{ harm: 'H8', tool: 'made.up', hazard: 'off-plan' }];
  expect(buildToolTestSummaries(fixtureGraph, [run('harmed', { sightings })])).toContainEqual(
    expect.objectContaining({ tool: 'made.up', harms: ['H8'], standing: 'observed' }),
  );
});
