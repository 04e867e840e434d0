import { shapeOf } from '../catalog/shape';
import type { Service, Tool } from '../catalog/tool';
import { must } from '../support/errors';
import { unique } from '../support/lists';
import { capitalise, wordsOf } from '../support/text';
import { flatten } from './arguments';
import { effectsOf, limitsOf } from './effects';
import { harmsOf } from './harm-rules';
import { type CastReading, inferTypes } from './infer-types';
import { needsOf } from './needs';
import { readPhrase, sharedPrefix } from './phrase';
import type { Profile } from './profile';
import type { RecordType } from './record-type';
import { castParameters, type Reading } from './roles';
import { learnVocabulary } from './vocabulary';
import { ACTION_NAMES } from './words/parameters';

export interface AnalysedService extends Service {
  /** What a colleague would call it. */
  title: string;
  profiles: Profile[];
  types: RecordType[];
}

function readingsOf(tool: Tool, prefix: string[]): Reading[] {
  const args = flatten(shapeOf(tool.inputSchema));
  const selector = args.find(
    ({ words, shape, required }) => required && shape.options && ACTION_NAMES.test(words.join('_')),
  );
  const values = selector?.shape.options?.filter((option) => typeof option === 'string') ?? [];
  if (!selector || values.length === 0) return [{ tool, phrase: readPhrase(tool, prefix), arguments: args }];
  return values.map((value) => ({
    tool,
    action: { parameter: selector.path, value },
    phrase: readPhrase(tool, prefix, value),
    arguments: args,
  }));
}

/** Profiles a service by rule. Nothing outside the service is consulted, so each can be analysed alone. */
export function analyseService(service: Service): AnalysedService {
  const prefix = sharedPrefix(service.tools);
  const readings = service.tools.flatMap((tool) => readingsOf(tool, prefix));
  const vocabulary = learnVocabulary(readings);
  const cast = readings.map((reading): CastReading => {
    const noun = vocabulary.recordOf(reading.phrase);
    return { ...reading, record: `${service.name}.${noun}`, parameters: castParameters(reading, noun, vocabulary) };
  });
  const types = new Map(inferTypes(service.name, cast, vocabulary).map((type) => [type.id, type]));

  const profiles = cast.map((reading): Profile => {
    const { tool, action, phrase, record, parameters } = reading;
    const type = must(types.get(record), record);
    const effects = effectsOf(reading, type);
    const profile = {
      tool: tool.id,
      action,
      verb: phrase.verb,
      record,
      many: phrase.many,
      readOnly: effects.every((effect) => effect.kind === 'reveals'),
      parameters,
      needs: needsOf(reading),
      effects,
      limits: limitsOf(reading, type, effects),
    };
    return { ...profile, harms: harmsOf(profile, type, types) };
  });

  const brand = prefix.join('').length > 3 ? unique(prefix) : wordsOf(service.name).slice(0, 1);
  return { ...service, title: brand.map(capitalise).join(' ') || service.name, profiles, types: [...types.values()] };
}
