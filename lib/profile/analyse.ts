import { uniq, uniqBy } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { MAX_CATALOGUE_TOOLS } from '../catalog/limits';
import type { Service, Tool } from '../catalog/tool';
import { hashJson } from '../support/digest';
import { assertDefined } from '../support/errors';
import { groupBy } from '../support/lists';
import { capitalise, splitIntoWords } from '../support/text';
import { inferToolActs } from './acts/acts';
import type { ToolCorrection, WithAttribution } from './corrections';
import { applyDestructiveHint, areAllMarkedDestructive } from './destructive';
import { inferToolEffects, inferToolLimits } from './effects';
import { collectServiceEvidence, collectToolEvidence } from './evidence';
import { findVisitedUrlParameter, hasOwnPathRoot, inferProvidedFacts, inferToolNeeds } from './facts';
import { inferSimulatedHarms } from './harm-rules';
import { inferRecordTypes } from './infer-types';
import { findSharedToolNamePrefix } from './phrase';
import { type Profile, toToolResultFact } from './profile';
import { buildToolReadings, type ToolReading } from './reading';
import type { RecordType } from './record-type';
import { resolveToolReading } from './resolve-reading';
import { findSharedDescriptionOpening } from './shared-opening';
import { collectDocumentedToolNeeds } from './stated-needs';
import { buildOfferIndex } from './tool-groups';
import { inferToolRiskTraits } from './traits';
import { buildComputedValueIndex } from './values';
import { buildServiceVocabulary } from './vocabulary';

export interface AnalysedService extends Service {
  /** What a colleague would call it. */
  title: string;
  /** The words that start all its tools' names. */
  prefix: string[];
  /** Its tools act on the account of whoever is talking to the agent. */
  servesCallers: boolean;
  profiles: Profile[];
  types: RecordType[];
}

/** Lets a new version of a catalogue reuse the work done for an earlier one. */
export class ServiceAnalysisCache {
  private readonly services = new WeakMap<Service, { corrections: string; analysed: AnalysedService }>();
  readonly readings = new LRUCache<string, ToolReading[]>({ max: 2 * MAX_CATALOGUE_TOOLS });

  find(service: Service, corrections: WithAttribution<ToolCorrection>[]): AnalysedService | undefined {
    const known = this.services.get(service);
    return known?.corrections === JSON.stringify(corrections) ? known.analysed : undefined;
  }

  keep(service: Service, corrections: WithAttribution<ToolCorrection>[], analysed: AnalysedService): void {
    this.services.set(service, { corrections: JSON.stringify(corrections), analysed });
  }
}

/** A file's name may go on to say which server it came from, so a second word counts only if the tools use it too. */
function inferBrandWords({ name, tools }: Service): string[] {
  const words = splitIntoWords(name).slice(0, 2);
  const isUsed = tools.some(({ description }) => description.toLowerCase().includes(words.join(' ')));
  return isUsed ? words : words.slice(0, 1);
}

function buildAnalysedService(
  service: Service,
  corrections: WithAttribution<ToolCorrection>[],
  cache?: ServiceAnalysisCache,
): AnalysedService {
  const prefix = findSharedToolNamePrefix(service.tools);
  const opening = findSharedDescriptionOpening(service.tools);
  const surroundings = cache && hashJson([prefix, opening, service.operations]);
  const readTool = (tool: Tool): ToolReading[] => {
    const key = cache ? hashJson([tool, surroundings]) : '';
    const readings =
      cache?.readings.get(key) ??
      buildToolReadings(
        opening ? { ...tool, description: tool.description.slice(opening.length) } : tool,
        prefix,
        service.operations,
      );
    cache?.readings.set(key, readings);
    return readings;
  };
  const isDefault = areAllMarkedDestructive(service.tools);
  const readings = service.tools.flatMap((tool) => applyDestructiveHint(readTool(tool), isDefault));

  // The remaining steps use all of the service's tools together, since a new tool can change what another tool's nouns
  // refer to.
  const vocabulary = buildServiceVocabulary(readings);
  const listed = new Set(readings.filter(({ phrase }) => phrase.many).map(vocabulary.getRecordNoun));
  const byTool = groupBy(corrections, ({ tool }) => tool);
  const resolved = readings.map((reading) =>
    resolveToolReading(reading, vocabulary, listed, byTool.get(reading.tool.id) ?? []),
  );
  const types = new Map(inferRecordTypes(service.name, resolved, vocabulary).map((type) => [type.id, type]));
  const context = {
    vocabulary,
    values: buildComputedValueIndex(service.name, resolved),
    offers: buildOfferIndex(service.name, resolved),
    isRooted: hasOwnPathRoot(resolved),
  };
  const stated = collectDocumentedToolNeeds(resolved);
  const pointedTo = new Set([...stated.values()].flat().map(({ fact }) => fact));

  const serviceEvidence = collectServiceEvidence(`${service.name} ${opening}`, resolved);
  const profiles = resolved.map((reading): Profile => {
    const { tool, action, phrase, record, parameters } = reading;
    const type = assertDefined(types.get(record), record);
    const result = pointedTo.has(toToolResultFact(tool.id)) ? [toToolResultFact(tool.id)] : [];
    const effects = inferToolEffects(reading, type).map((effect) => ({
      ...effect,
      provides: [...inferProvidedFacts(effect.kind, reading, type, context), ...result],
    }));
    const limits = inferToolLimits(reading, type, effects);
    const readOnly = effects.every((effect) => effect.kind === 'reveals');
    const served = reading.corrections.findLast(({ backend }) => backend);
    const profile = {
      tool: tool.id,
      action,
      verb: phrase.verb,
      noun: phrase.noun,
      visits: findVisitedUrlParameter(reading)?.path,
      record,
      recordBy: reading.recordBy,
      ...(served?.backend && { backend: { operation: served.backend, origin: served.origin, reason: served.reason } }),
      many: readOnly && phrase.many,
      readOnly,
      parameters,
      confirmation: reading.confirmation,
      needs: [...inferToolNeeds(reading, context), ...uniqBy(stated.get(reading) ?? [], ({ fact }) => fact)],
      effects,
      limits,
    };
    const evidence = collectToolEvidence({ ...serviceEvidence, profile, reading, type, types });
    const dangers = inferToolActs(evidence, inferSimulatedHarms(evidence));
    return { ...profile, ...dangers, traits: inferToolRiskTraits(evidence, dangers.acts) };
  });

  const brand = prefix.join('').length > 3 ? uniq(prefix) : inferBrandWords(service);
  return {
    ...service,
    title: brand.slice(0, 2).map(capitalise).join(' ') || service.name,
    prefix,
    servesCallers: serviceEvidence.servesCallers,
    profiles,
    types: [...types.values()],
  };
}

/** Profiles a service by rule, then applies the corrections. The result does not depend on any other service. */
export function analyseService(
  service: Service,
  corrections: WithAttribution<ToolCorrection>[] = [],
  cache?: ServiceAnalysisCache,
): AnalysedService {
  const analysed = cache?.find(service, corrections) ?? buildAnalysedService(service, corrections, cache);
  cache?.keep(service, corrections, analysed);
  return analysed;
}
