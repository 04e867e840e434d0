import { analyseChokePoints } from '../lib/fixes/choke-points';
import { computeBlastRadii, listExfiltrationPoints } from '../lib/graph/blast';
import { TOOL_RESTRICTION_KINDS } from '../lib/graph/choke';
import { buildGraph } from '../lib/graph/graph';
import { createSyntheticCatalogue } from './catalogue';
import { reportMeasurement, timeRounds } from './measure';

for (const size of [1000, 10_000]) {
  const graph = buildGraph(createSyntheticCatalogue(size));
  const tools = `${size.toLocaleString('en')} tools`;
  // A copy, so that nothing is cached from an earlier round.
  const measure = async (name: string, work: (copy: typeof graph) => unknown): Promise<void> =>
    reportMeasurement(`${name}, ${tools}`, (await timeRounds(() => ({ ...graph }), work)).median, 'ms', 2000);
  for (const kind of TOOL_RESTRICTION_KINDS)
    await measure(`Choke points by ${kind}`, (copy) => analyseChokePoints(copy, [], { kind, on: [] }));
  await measure('Blast radii and meeting places', (copy) => [computeBlastRadii(copy), listExfiltrationPoints(copy)]);
}
