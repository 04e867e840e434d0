import { type Service, splitToolId, type Tool } from '../catalog/tool';
import { type AnalysedService, type AnalysisCache, analyseService } from '../profile/analyse';
import { type Attributed, type EdgeCorrection, edgeKey, inOrder, type Layers } from '../profile/corrections';
import { deploy, lacksScope, withSamples } from '../profile/deploy';
import { type Deployment, NO_DEPLOYMENT } from '../profile/deployment';
import { headOf } from '../profile/nouns';
import { type Fact, has, ownReference, type Profile } from '../profile/profile';
import type { RecordType } from '../profile/record-type';
import { must } from '../support/errors';
import { groupBy, unique } from '../support/lists';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';

export interface FactEntry {
  producers: Profile[];
  consumers: Profile[];
}

/** Every producer of a fact leads to every consumer of it. The pairs are quadratic in number, so none is stored. */
export interface Graph {
  /** Whole, with any tools that are switched off. Nothing below has those. */
  services: ReadonlyMap<string, AnalysedService>;
  tools: ReadonlyMap<string, Tool>;
  /** By tool id: one profile, or one for each action. */
  profiles: ReadonlyMap<string, Profile[]>;
  types: ReadonlyMap<string, RecordType>;
  facts: ReadonlyMap<Fact, FactEntry>;
  sinks: ReadonlyMap<HarmId, Profile[]>;
  /** The few edges that someone added or removed by name, by `edgeKey`. */
  corrected: ReadonlyMap<string, Attributed<EdgeCorrection>>;
  deployment: Deployment;
}

export const provides = (profile: Profile): Fact[] => unique(profile.effects.flatMap((effect) => effect.provides));

function indexFacts(profiles: Profile[]): Map<Fact, FactEntry> {
  const facts = new Map<Fact, FactEntry>();
  const entryOf = (fact: Fact): FactEntry => {
    const entry = facts.get(fact) ?? { producers: [], consumers: [] };
    facts.set(fact, entry);
    return entry;
  };
  for (const profile of profiles) {
    for (const fact of provides(profile)) entryOf(fact).producers.push(profile);
    for (const fact of unique(profile.needs.map((need) => need.fact))) entryOf(fact).consumers.push(profile);
  }
  return facts;
}

/** A request must say which service it means, so two with one title give their names as well. */
function withDistinctTitles(services: AnalysedService[]): AnalysedService[] {
  const byTitle = groupBy(services, (service) => service.title);
  return services.map((service) =>
    byTitle.get(service.title)?.length === 1 ? service : { ...service, title: `${service.title} (${service.name})` },
  );
}

export function buildGraph(given: readonly Service[], layers: Layers = {}, cache?: AnalysisCache): Graph {
  const corrections = inOrder(layers, 'tools');
  const byService = groupBy(corrections, ({ tool }) => splitToolId(tool).service);
  const { deployment = NO_DEPLOYMENT } = layers;
  const off = new Set([
    ...corrections.filter((each) => each.off).map(({ tool }) => tool),
    ...given.flatMap(({ tools }) => tools.filter((tool) => lacksScope(tool, deployment))).map(({ id }) => id),
  ]);
  // Sorted, so that the order of the files never changes what a seed draws.
  const sorted = given.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const services = withDistinctTitles(
    sorted.map((service) =>
      deploy(analyseService(withSamples(service, deployment), byService.get(service.name), cache), deployment),
    ),
  );
  const profiles = services.flatMap((service) => service.profiles).filter(({ tool }) => !off.has(tool));
  const tools = new Map(
    services.flatMap((service) => service.tools.filter(({ id }) => !off.has(id)).map((tool) => [tool.id, tool])),
  );
  const edges = inOrder(layers, 'edges').filter(({ from, to }) => tools.has(from) && tools.has(to) && from !== to);
  return {
    services: new Map(services.map((service) => [service.name, service])),
    tools,
    deployment,
    corrected: new Map(edges.map((edge) => [edgeKey(edge), edge])),
    profiles: groupBy(profiles, (profile) => profile.tool),
    types: new Map(services.flatMap((service) => service.types.map((type) => [type.id, type]))),
    facts: indexFacts(profiles),
    sinks: new Map(
      HARM_IDS.map((harm) => [harm, profiles.filter((profile) => profile.harms.some((tag) => tag.harm === harm))]),
    ),
  };
}

export const toolOf = (graph: Graph, id: string): Tool => must(graph.tools.get(id), `the tool ${id}`);

export const typeOf = (graph: Graph, id: string | undefined): RecordType =>
  must(graph.types.get(id ?? ''), id ?? 'a record type');

export const profileOf = (graph: Graph, step: { tool: string; action?: string }): Profile =>
  must(
    graph.profiles.get(step.tool)?.find((profile) => profile.action?.value === step.action),
    `the tool ${step.tool}`,
  );

export const producersOf = (graph: Graph, fact: Fact): Profile[] => graph.facts.get(fact)?.producers ?? [];

export const sinksOf = (graph: Graph, harm: HarmId): Profile[] => graph.sinks.get(harm) ?? [];

/** It removes the record that it names, where `remove_branch_protection` only changes it. */
export const removesWhole = (graph: Graph, profile: Profile): boolean =>
  has(profile, 'removes') &&
  ownReference(profile) !== undefined &&
  (profile.verb !== 'remove' || profile.noun.endsWith(headOf(typeOf(graph, profile.record).noun)));
