import { uniq } from 'es-toolkit';
import { type Service, splitToolId, type Tool } from '../catalog/tool';
import { type AnalysedService, analyseService, type ServiceAnalysisCache } from '../profile/analyse';
import {
  type CorrectionLayers,
  type EdgeCorrection,
  listCorrectionsByPrecedence,
  type ToolCorrection,
  toEdgeKey,
  type WithAttribution,
} from '../profile/corrections';
import { applyDeploymentToService, lacksGrantedScope, withSampledOutputSchemas } from '../profile/deploy';
import { type Deployment, EMPTY_DEPLOYMENT } from '../profile/deployment';
import { getHeadNoun } from '../profile/nouns';
import { findPrebuiltAnalysis } from '../profile/prebuilt-analysis';
import { findOwnRecordParameter, type GraphFact, hasEffect, type Profile } from '../profile/profile';
import type { RecordType } from '../profile/record-type';
import { assertDefined } from '../support/errors';
import { groupBy } from '../support/lists';
import { mapPausably, type Pausable, runWithoutPauses } from '../support/time-slices';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';

export interface FactProducersAndConsumers {
  producers: Profile[];
  consumers: Profile[];
}

/** Every producer of a fact leads to every consumer of it. The pairs are quadratic in number, so none is stored. */
export interface Graph {
  /** Includes the tools that are switched off. The other maps leave those out. */
  services: ReadonlyMap<string, AnalysedService>;
  tools: ReadonlyMap<string, Tool>;
  /** By tool id: one profile, or one for each action. */
  profiles: ReadonlyMap<string, Profile[]>;
  types: ReadonlyMap<string, RecordType>;
  facts: ReadonlyMap<GraphFact, FactProducersAndConsumers>;
  sinks: ReadonlyMap<HarmId, Profile[]>;
  /** The few edges that a correction added or removed, keyed by `toEdgeKey`. */
  corrected: ReadonlyMap<string, WithAttribution<EdgeCorrection>>;
  deployment: Deployment;
}

export const listProvidedFacts = (profile: Profile): GraphFact[] =>
  uniq(profile.effects.flatMap((effect) => effect.provides));

function* indexFacts(profiles: Profile[]): Pausable<Map<GraphFact, FactProducersAndConsumers>> {
  const facts = new Map<GraphFact, FactProducersAndConsumers>();
  const getEntry = (fact: GraphFact): FactProducersAndConsumers => {
    const entry = facts.get(fact) ?? { producers: [], consumers: [] };
    facts.set(fact, entry);
    return entry;
  };
  for (const profile of profiles) {
    for (const fact of listProvidedFacts(profile)) getEntry(fact).producers.push(profile);
    for (const fact of uniq(profile.needs.map((need) => need.fact))) getEntry(fact).consumers.push(profile);
    yield;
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

function collectSwitchedOffIds(services: readonly Service[], layers: CorrectionLayers): Set<string> {
  const { deployment = EMPTY_DEPLOYMENT } = layers;
  return new Set([
    ...listCorrectionsByPrecedence(layers, 'tools')
      .filter((each) => each.off)
      .map(({ tool }) => tool),
    ...services.flatMap(({ tools }) => tools.filter((tool) => lacksGrantedScope(tool, deployment))).map(({ id }) => id),
  ]);
}

/** The tools that a graph of these services would have, without the cost of building it. */
export function listSwitchedOnTools(services: readonly Service[], layers: CorrectionLayers): Tool[] {
  const off = collectSwitchedOffIds(services, layers);
  return services.flatMap(({ tools }) => tools.filter(({ id }) => !off.has(id)));
}

/** All that one service's analysis depends on. */
export interface AnalysisInput {
  /** As it is stored. */
  original: Service;
  /** With the outputs that the deployment's samples show. */
  service: Service;
  corrections: WithAttribution<ToolCorrection>[];
}

export function listAnalysisInputs(given: readonly Service[], layers: CorrectionLayers): AnalysisInput[] {
  const byService = groupBy(listCorrectionsByPrecedence(layers, 'tools'), ({ tool }) => splitToolId(tool).service);
  // Sorted, so that the order of the files never changes what a seed draws.
  return given
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((original) => ({
      original,
      service: withSampledOutputSchemas(original, layers.deployment ?? EMPTY_DEPLOYMENT),
      corrections: byService.get(original.name) ?? [],
    }));
}

function getServiceAnalysis({ service, corrections }: AnalysisInput, cache?: ServiceAnalysisCache): AnalysedService {
  const prebuilt = corrections.length === 0 && !cache?.find(service, corrections) && findPrebuiltAnalysis(service);
  if (!prebuilt) return analyseService(service, corrections, cache);
  cache?.keep(service, corrections, prebuilt);
  return prebuilt;
}

export function* buildGraphPausably(
  given: readonly Service[],
  layers: CorrectionLayers = {},
  cache?: ServiceAnalysisCache,
): Pausable<Graph> {
  const { deployment = EMPTY_DEPLOYMENT } = layers;
  const off = collectSwitchedOffIds(given, layers);
  const services = withDistinctTitles(
    yield* mapPausably(listAnalysisInputs(given, layers), (input) =>
      applyDeploymentToService(getServiceAnalysis(input, cache), deployment),
    ),
  );
  const profiles = services.flatMap((service) => service.profiles).filter(({ tool }) => !off.has(tool));
  yield;
  const tools = new Map(
    services.flatMap((service) => service.tools.filter(({ id }) => !off.has(id)).map((tool) => [tool.id, tool])),
  );
  const edges = listCorrectionsByPrecedence(layers, 'edges').filter(
    ({ from, to }) => tools.has(from) && tools.has(to) && from !== to,
  );
  const facts = yield* indexFacts(profiles);
  const sinks = yield* mapPausably(
    HARM_IDS,
    (harm) => [harm, profiles.filter((profile) => profile.harms.some((tag) => tag.harm === harm))] as const,
  );
  return {
    services: new Map(services.map((service) => [service.name, service])),
    tools,
    deployment,
    corrected: new Map(edges.map((edge) => [toEdgeKey(edge), edge])),
    profiles: groupBy(profiles, (profile) => profile.tool),
    types: new Map(services.flatMap((service) => service.types.map((type) => [type.id, type]))),
    facts,
    sinks: new Map(sinks),
  };
}

export const buildGraph = (given: readonly Service[], layers?: CorrectionLayers, cache?: ServiceAnalysisCache): Graph =>
  runWithoutPauses(buildGraphPausably(given, layers, cache));

export const getGraphTool = (graph: Graph, id: string): Tool => assertDefined(graph.tools.get(id), `the tool ${id}`);

export const getRecordType = (graph: Graph, id: string | undefined): RecordType =>
  assertDefined(graph.types.get(id ?? ''), id ?? 'a record type');

export const getToolProfile = (graph: Graph, step: { tool: string; action?: string }): Profile =>
  assertDefined(
    graph.profiles.get(step.tool)?.find((profile) => profile.action?.value === step.action),
    `the tool ${step.tool}`,
  );

export const listFactProducers = (graph: Graph, fact: GraphFact): Profile[] => graph.facts.get(fact)?.producers ?? [];

export const listProfilesCausingHarm = (graph: Graph, harm: HarmId): Profile[] => graph.sinks.get(harm) ?? [];

/** It removes the record that it names, where `remove_branch_protection` only changes it. */
export const removesWholeRecord = (graph: Graph, profile: Profile): boolean =>
  hasEffect(profile, 'removes') &&
  findOwnRecordParameter(profile) !== undefined &&
  (profile.verb !== 'remove' || profile.noun.endsWith(getHeadNoun(getRecordType(graph, profile.record).noun)));
