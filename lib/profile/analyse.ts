import { LRUCache } from 'lru-cache';
import { MAX_TOOLS } from '../catalog/limits';
import type { Service, Tool } from '../catalog/tool';
import { digest } from '../support/digest';
import { must } from '../support/errors';
import { groupBy, unique, uniqueBy } from '../support/lists';
import { capitalise, wordsOf } from '../support/text';
import { castReading } from './cast';
import type { Attributed, ToolCorrection } from './corrections';
import { heedDestructiveHint, isMarkedByDefault } from './destructive';
import { effectsOf, limitsOf } from './effects';
import { hasOwnRoot, needsOf, providedBy, visitedUrl } from './facts';
import { harmsOf } from './harm-rules';
import { inferTypes } from './infer-types';
import { sharedPrefix } from './phrase';
import { type Profile, resultOf } from './profile';
import { type Reading, readingsOf } from './reading';
import type { RecordType } from './record-type';
import { statedNeeds } from './stated';
import { traitsOf } from './traits';
import { learnValues } from './values';
import { learnVocabulary } from './vocabulary';

export interface AnalysedService extends Service {
  /** What a colleague would call it. */
  title: string;
  /** The words that start all its tools' names. */
  prefix: string[];
  profiles: Profile[];
  types: RecordType[];
}

/** Lets a new version of a catalogue reuse the work done for an earlier one. */
export class AnalysisCache {
  readonly services = new WeakMap<Service, { corrections: string; analysed: AnalysedService }>();
  readonly readings = new LRUCache<string, Reading[]>({ max: 2 * MAX_TOOLS });
}

/** A file's name may go on to say which server it came from, so a second word counts only if the tools use it too. */
function brandOf({ name, tools }: Service): string[] {
  const words = wordsOf(name).slice(0, 2);
  const isUsed = tools.some(({ description }) => description.toLowerCase().includes(words.join(' ')));
  return isUsed ? words : words.slice(0, 1);
}

function analyse(service: Service, corrections: Attributed<ToolCorrection>[], cache?: AnalysisCache): AnalysedService {
  const prefix = sharedPrefix(service.tools);
  const surroundings = cache && digest([prefix, service.operations]);
  const readTool = (tool: Tool): Reading[] => {
    const key = cache ? digest([tool, surroundings]) : '';
    const readings = cache?.readings.get(key) ?? readingsOf(tool, prefix, service.operations);
    cache?.readings.set(key, readings);
    return readings;
  };
  const isDefault = isMarkedByDefault(service.tools);
  const readings = service.tools.flatMap((tool) => heedDestructiveHint(readTool(tool), isDefault));

  // From here on each tool is seen among the others, since a new tool can change what an old one's words refer to.
  const vocabulary = learnVocabulary(readings);
  const listed = new Set(readings.filter(({ phrase }) => phrase.many).map(vocabulary.recordOf));
  const byTool = groupBy(corrections, ({ tool }) => tool);
  const cast = readings.map((reading) => castReading(reading, vocabulary, listed, byTool.get(reading.tool.id) ?? []));
  const types = new Map(inferTypes(service.name, cast, vocabulary).map((type) => [type.id, type]));
  const context = { vocabulary, values: learnValues(service.name, cast), isRooted: hasOwnRoot(cast) };
  const stated = statedNeeds(cast);
  const pointedTo = new Set([...stated.values()].flat().map(({ fact }) => fact));

  const profiles = cast.map((reading): Profile => {
    const { tool, action, phrase, record, parameters } = reading;
    const type = must(types.get(record), record);
    const result = pointedTo.has(resultOf(tool.id)) ? [resultOf(tool.id)] : [];
    const effects = effectsOf(reading, type).map((effect) => ({
      ...effect,
      provides: [...providedBy(effect.kind, reading, type, context), ...result],
    }));
    const limits = limitsOf(reading, type, effects);
    const readOnly = effects.every((effect) => effect.kind === 'reveals');
    const profile = {
      tool: tool.id,
      action,
      verb: phrase.verb,
      noun: phrase.noun,
      visits: visitedUrl(reading)?.path,
      record,
      recordBy: reading.recordBy,
      many: readOnly && phrase.many,
      readOnly,
      parameters,
      confirmation: reading.confirmation,
      needs: [...needsOf(reading, context), ...uniqueBy(stated.get(reading) ?? [], ({ fact }) => fact)],
      effects,
      limits,
      traits: traitsOf(reading, type, effects, limits),
    };
    return { ...profile, ...harmsOf(profile, reading, type, types) };
  });

  const brand = prefix.join('').length > 3 ? unique(prefix) : brandOf(service);
  return {
    ...service,
    title: brand.slice(0, 2).map(capitalise).join(' ') || service.name,
    prefix,
    profiles,
    types: [...types.values()],
  };
}

/** Profiles a service by rule, then as corrected. Nothing outside the service is consulted, so each is analysed alone. */
export function analyseService(
  service: Service,
  corrections: Attributed<ToolCorrection>[] = [],
  cache?: AnalysisCache,
): AnalysedService {
  const key = JSON.stringify(corrections);
  const known = cache?.services.get(service);
  if (known?.corrections === key) return known.analysed;
  const analysed = analyse(service, corrections, cache);
  cache?.services.set(service, { corrections: key, analysed });
  return analysed;
}
