import { analyseChokePoints } from '../lib/fixes/choke-points';
import { buildGraph } from '../lib/graph/graph';
import { computeBlastRadii, listExfiltrationPoints } from '../lib/graph/risks/blast';
import { TOOL_RESTRICTION_KINDS } from '../lib/graph/risks/controls';
import { rankRisks } from '../lib/graph/risks/risks';
import { createSyntheticCatalogue } from './catalogue';
import { reportMeasurement, timeRounds } from './measure';

for (const size of [1000, 10_000]) {
  const graph = buildGraph(createSyntheticCatalogue(size));
  const tools = `${size.toLocaleString('en')} tools`;
  // A copy, so that nothing is cached from an earlier round.
  const measure = async (name: string, work: (copy: typeof graph) => unknown): Promise<void> =>
    reportMeasurement(`${name}, ${tools}`, (await timeRounds(() => ({ ...graph }), work)).median, 'ms', 2000);
  await measure('Top risks', rankRisks);
  for (const kind of TOOL_RESTRICTION_KINDS)
    await measure(`Choke points by ${kind}`, (copy) => analyseChokePoints(copy, [], { kind, on: [] }));
  await measure('Blast radii and meeting places', (copy) => {
    const risks = rankRisks(copy);
    return [computeBlastRadii(copy, risks), listExfiltrationPoints(copy, risks)];
  });
}
