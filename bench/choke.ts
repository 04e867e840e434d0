import { chokePoints } from '../lib/fixes/choke-points';
import { blastRadii, meetingsOf } from '../lib/graph/blast';
import { CONTROL_KINDS } from '../lib/graph/choke';
import { buildGraph } from '../lib/graph/graph';
import { catalogueOf } from './catalogue';
import { report, time } from './measure';

for (const size of [1000, 10_000]) {
  const graph = buildGraph(catalogueOf(size));
  const tools = `${size.toLocaleString('en')} tools`;
  // A copy, so that nothing is known from an earlier round.
  const measure = async (name: string, work: (copy: typeof graph) => unknown): Promise<void> =>
    report(`${name}, ${tools}`, (await time(() => ({ ...graph }), work)).median, 'ms', 2000);
  for (const kind of CONTROL_KINDS)
    await measure(`Choke points by ${kind}`, (copy) => chokePoints(copy, [], { kind, on: [] }));
  await measure('Blast radii and meeting places', (copy) => [blastRadii(copy), meetingsOf(copy)]);
}
