import { cpus } from 'node:os';
import type { Service } from '../lib/catalog/tool';
import { countEdges } from '../lib/graph/edges';
import { buildGraph } from '../lib/graph/graph';
import { ServiceAnalysisCache } from '../lib/profile/analyse';
import { assertDefined } from '../lib/support/errors';

import { createSyntheticCatalogue } from './catalogue';
import { BENCHMARK_ROUNDS, reportMeasurement, timeRounds } from './measure';

const buildFromScratch = (services: Service[]): number =>
  countEdges(buildGraph(services, {}, new ServiceAnalysisCache()));

/** A catalogue that was analysed once, in which one tool of its largest service has since changed. */
function withOneChange(): { services: Service[]; cache: ServiceAnalysisCache } {
  const [services, cache] = [createSyntheticCatalogue(1000), new ServiceAnalysisCache()];
  buildGraph(services, {}, cache);
  const changed = structuredClone(services.reduce((a, b) => (b.tools.length > a.tools.length ? b : a)));
  assertDefined(changed.tools[0], 'a tool').description += ' It cannot be undone.';
  return { services: services.map((service) => (service.name === changed.name ? changed : service)), cache };
}

console.log(
  `Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}. Medians of ${BENCHMARK_ROUNDS} rounds.`,
);
const small = await timeRounds(() => createSyntheticCatalogue(1000), buildFromScratch);
reportMeasurement('Profiles and graph for 1,000 tools, in a new process', small.first, 'ms', 1000);
reportMeasurement('Profiles and graph for 1,000 tools', small.median, 'ms', 1000);

const change = (await timeRounds(withOneChange, ({ services, cache }) => buildGraph(services, {}, cache))).median;
reportMeasurement('One changed service', change, 'ms');
reportMeasurement('One changed service, as a share of a full build', change / small.median, 'times', 0.1);

const large = (await timeRounds(() => createSyntheticCatalogue(10_000), buildFromScratch)).median;
reportMeasurement('Profiles and graph for 10,000 tools', large, 'ms');
reportMeasurement('10,000 tools against 1,000', large / small.median, 'times', 12);
reportMeasurement('Peak memory of all the above', process.resourceUsage().maxRSS / 1024, 'MB', 1024);
