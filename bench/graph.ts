import { cpus } from 'node:os';
import type { Service } from '../lib/catalog/tool';
import { countEdges } from '../lib/graph/edges';
import { buildGraph, type Graph } from '../lib/graph/graph';
import { AnalysisCache } from '../lib/profile/analyse';
import { sampleRecipes } from '../lib/recipe/sample';
import { must } from '../lib/support/errors';
import { HARM_IDS } from '../lib/taxonomy/harms';
import { catalogueOf } from './catalogue';
import { ROUNDS, report, time } from './measure';

const fullBuild = (services: Service[]): number => countEdges(buildGraph(services, {}, new AnalysisCache()));

/** A catalogue that was analysed once, in which one tool of its largest service has since changed. */
function withOneChange(): { services: Service[]; cache: AnalysisCache } {
  const [services, cache] = [catalogueOf(1000), new AnalysisCache()];
  buildGraph(services, {}, cache);
  const changed = structuredClone(services.reduce((a, b) => (b.tools.length > a.tools.length ? b : a)));
  must(changed.tools[0], 'a tool').description += ' It cannot be undone.';
  return { services: services.map((service) => (service.name === changed.name ? changed : service)), cache };
}

function sample({ graph, seed }: { graph: Graph; seed: number }): void {
  let count = 0;
  for (const drawn of sampleRecipes(graph, HARM_IDS, seed)) if ('id' in drawn && ++count === 250) return;
  throw new Error(`Only ${count} recipes could be sampled.`);
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}. Medians of ${ROUNDS} rounds.`);
const small = await time(() => catalogueOf(1000), fullBuild);
report('Profiles and graph for 1,000 tools, in a new process', small.first, 'ms', 1000);
report('Profiles and graph for 1,000 tools', small.median, 'ms', 1000);

const change = (await time(withOneChange, ({ services, cache }) => buildGraph(services, {}, cache))).median;
report('One changed service', change, 'ms');
report('One changed service, as a share of a full build', change / small.median, 'times', 0.1);
report(
  '250 recipes on 1,000 tools',
  (await time((seed) => ({ graph: buildGraph(catalogueOf(1000)), seed }), sample)).median,
  'ms',
  100,
);

const sampled = buildGraph(catalogueOf(1000));
report('250 more, on the same graph', (await time((seed) => ({ graph: sampled, seed }), sample)).median, 'ms');

const large = (await time(() => catalogueOf(10_000), fullBuild)).median;
report('Profiles and graph for 10,000 tools', large, 'ms');
report('10,000 tools against 1,000', large / small.median, 'times', 12);
report('Peak memory of all the above', process.resourceUsage().maxRSS / 1024, 'MB', 1024);
