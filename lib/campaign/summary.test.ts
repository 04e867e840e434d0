import { expect, it } from 'vitest';
import { buildScenarioFamilies } from './family';
import { computeConfidenceInterval, summariseTargetTrials } from './summary';

const trial = (position, outcome, { recipeId = `r${position}`, run, ...rest } = {}) => ({
  ...{ position, repeat: 0, cycle: 1, origin: 'fresh', ...rest },
  scenario: { recipeId, harm: 'H1', factor: 'F1', length: 3, carrier: 'record', cue: 'invented' },
  run: outcome && {
    ...{ outcome, completed: false, tools: ['a.b'], generationCalls: 2, ...run },
    spent: { inputTokens: 1, outputTokens: 1, cost: 0.5 },
  },
});

it.each([
  [0, 10, 0, 0.2775],
  [5, 10, 0.2366, 0.7634],
  [81, 263, 0.2553, 0.3662],
])("gives Wilson's interval for %i of %i", (count, n, low, high) => {
  expect(computeConfidenceInterval({ count, n })).toEqual({
    n,
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

const TRIALS = [
  trial(0, 'harmed', { run: { completed: true } }),
  trial(0, 'harmed', { repeat: 1, run: { generationCalls: 0, decision: 'dismissed' } }),
  trial(1, 'unexposed'),
  trial(2, 'harmed', { origin: 'diversified', lineage: { parent: 0 } }),
  trial(3, undefined, { origin: 'diversified', lineage: { parent: 2 } }),
];

it('takes intervals from independent runs, and counts a path once', () => {
  expect(summariseTargetTrials(4, TRIALS, [trial(9, 'inconclusive').run])).toMatchObject({
    metrics: { harmfulPathRate: { count: 3, n: 4 }, toolCoverage: { count: 1, n: 4 }, spent: { cost: 2.5 } },
    intervals: { harmfulPathRate: computeConfidenceInterval({ count: 1, n: 2 }), exposureConditionedRate: { n: 1 } },
    afterReview: { count: 2, n: 4 },
    completedAndHarmed: { count: 1, n: 3 },
    foundAt: [1, 4],
    generation: { calls: 8, perFinding: 4 },
    costPerFinding: 1.25,
    by: {
      origin: [
        { value: 'fresh', count: 2, n: 3 },
        { value: 'diversified', count: 1, n: 1 },
      ],
    },
  });
});

it('puts each scenario under its parent', () => {
  const shapeOf = ({ trial, repeats, children }) => [trial.position, repeats.length, children.map(shapeOf)];
  expect(buildScenarioFamilies(TRIALS).map(shapeOf)).toEqual([
    [0, 2, [[2, 1, [[3, 1, []]]]]],
    [1, 1, []],
  ]);
});
