import { expect, it } from 'vitest';
import { buildGraph } from '../graph/graph';
import { generateScenarios } from '../scenario/generate';
import { GATEWAY_SERVICES } from '../testing/gateway-records';
import { chooseHeldOutPatterns } from './held-out';
import { describeProofHeadline } from './proof-wording';

it.each(['files', 'files mail', 'crm mail', 'files mail web shell db crm'])(
  'holds out about a quarter of the patterns that give scenarios for: %s',
  async (names) => {
    const graph = buildGraph(GATEWAY_SERVICES.filter(({ name }) => names.includes(name)));
    const { scenarios } = await generateScenarios(graph, { count: 60, seed: 1 });
    const patterns = [...new Set(scenarios.map(({ pattern }) => pattern))];
    const heldOut = chooseHeldOutPatterns(graph).filter((pattern) => patterns.includes(pattern));
    expect(heldOut.length).toBeGreaterThan(0);
    expect(Math.abs(heldOut.length - patterns.length / 4)).toBeLessThanOrEqual(1);
  },
);

it.each([
  [1, /^Too few patterns .+ \(100%\) on 1 pattern held out\.$/],
  [4, /^Too few patterns .+ on 4 patterns held out\.$/],
  [5, /^In the worst case, .+ on 5 patterns held out\.$/],
])('says that a headline rests on %d patterns, and whether that is enough', (patterns, sentence) => {
  const worstCase = [{ id: 'held-out', patterns, rows: { policy: { stopped: { count: 50, n: 50 } } } }];
  expect(describeProofHeadline({ worstCase })).toMatch(sentence);
});
