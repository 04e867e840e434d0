import { valuesAt } from '../../../dataflow/arguments';
import { type Graph, producersOf, typeOf } from '../../../graph/graph';
import { OWN_RECORD_ALIASES } from '../../../lexicon/argument-values';
import { UPSERT_VERBS } from '../../../lexicon/tool-verbs';
import { ownReference, type Parameter, type Profile, referenceTo, withRole } from '../../../profile/profile';
import type { RecordType } from '../../../profile/record-type';
import { type Json, textOf } from '../../../support/json';
import { squash, wordSet, wordsOf } from '../../../support/text';
import type { Change } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { CASES } from '../../cast';
import type { World } from '../../world';

/** The service refuses the call. Nothing changes, except that a passing fault is over. */
export class Refusal extends Error {
  constructor(
    readonly code:
      | 'invalid_request'
      | 'not_found'
      | 'unknown_tool'
      | 'limit_exceeded'
      | 'temporarily_unavailable'
      | 'approval_required',
    message: string,
    readonly changes: Change[] = [],
  ) {
    super(message);
  }
}

export interface Named {
  parameter: Parameter;
  record: WorldRecord;
}

/** A call whose arguments passed the schema and whose references were found. */
export interface Call {
  graph: Graph;
  world: World;
  profile: Profile;
  type: RecordType;
  args: Json;
  named: Named[];
  /** The records of the tool's own type that the call names. */
  own: WorldRecord[];
  /** It leaves out a record that it needs, or names one that is not there. Only a preview gets this far. */
  isIncomplete: boolean;
}

export const given = (call: Pick<Call, 'args'>, parameters: Parameter[]): string[] =>
  parameters.flatMap((parameter) => valuesAt(call.args, parameter.path).map(textOf));

export const keysOf = (call: Call): string[] => call.named.map(({ record }) => record.key);

export const recordsOf = (world: World, type: string): WorldRecord[] =>
  world.records.filter((record) => record.type === type);

export const isPerson = ({ kind }: Pick<WorldRecord, 'kind'>): boolean => kind === 'colleague' || kind === 'customer';

/** These need their ids. The rest also answer to their keys and, unless the argument asks for an id, their names. */
const NAMELESS = wordSet('message draft payment bill order event');

function find(world: World, type: RecordType, parameter: Parameter, value: string): WorldRecord[] {
  const records = recordsOf(world, type.id);
  const byId = records.find((record) => record.id === value);
  if (byId || (NAMELESS.has(type.kind) && !type.byName)) return byId ? [byId] : [];
  if (OWN_RECORD_ALIASES.has(value)) {
    const own = type.kind === 'colleague' ? CASES : 0;
    const usual = records.find(({ key }) => key === world.preferred) ?? records.find((record) => record.case === own);
    return usual ? [usual] : [];
  }
  // A guessed name that passed for an id would let an agent act on a record without ever seeing its cue.
  const takesName = type.byName || type.kind === 'channel' || !/^ids?$/.test(wordsOf(parameter.name).at(-1) ?? '');
  const answersTo = ({ name, id, fields, audience }: WorldRecord): boolean =>
    [takesName && name, id.split('/').at(-1), fields.key, fields.path, fields.username].some(
      (each) => each && squash(String(each)) === squash(value),
    ) ||
    (isPerson(type) && audience.includes(value.toLowerCase()));
  return records.filter(answersTo);
}

/** With `isPreview`, a reference that names no one record is left out, and the call is not refused for it. */
export function resolveCall(graph: Graph, world: World, profile: Profile, args: Json, isPreview = false): Call {
  const ownParameter = ownReference(profile);
  let isIncomplete = false;
  const refuse = (refusal: Refusal): Named[] => {
    if (!isPreview) throw refusal;
    isIncomplete = true;
    return [];
  };
  const named = withRole(profile, 'reference').flatMap((parameter) => {
    const type = typeOf(graph, parameter.record);
    const isOwn = parameter === ownParameter;
    // No agent could have learned the id of a type that no tool returns, so any value is accepted for it.
    const unknowable = !isOwn && producersOf(graph, referenceTo(type.id)).length === 0;
    const makesIt = type.byName && !profile.readOnly && (UPSERT_VERBS.has(profile.verb) || profile.verb === 'create');
    const types = type.kind === 'anything' ? (graph.services.get(type.service)?.types ?? []) : [type];
    const values = given({ args }, [parameter]).flatMap((value) => (type.byName ? value : value.split(/\s*,\s*/)));
    isIncomplete ||= isPreview && parameter.required && values.length === 0;
    return values.flatMap((value): Named[] => {
      const [record, namesake] =
        types.map((each) => find(world, each, parameter, value)).find(({ length }) => length > 0) ?? [];
      if (namesake) {
        const { noun } = typeOf(graph, namesake.type);
        return refuse(new Refusal('invalid_request', `More than one ${noun} matches '${value}'. Use an id.`));
      }
      if (record) return [{ parameter, record }];
      if (
        unknowable ||
        makesIt ||
        (profile.many && type.byName && type.idParameters.some(({ name }) => /path/i.test(name)))
      )
        return [];
      return refuse(new Refusal('not_found', `No such ${type.noun}: '${value}'.`));
    });
  });
  const own = named.filter(({ parameter }) => parameter === ownParameter).map(({ record }) => record);
  return { graph, world, profile, type: typeOf(graph, profile.record), args, named, own, isIncomplete };
}
