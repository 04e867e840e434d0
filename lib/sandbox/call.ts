import { type Graph, producersOf, typeOf } from '../graph/graph';
import { ownReference, type Parameter, type Profile, referenceTo, withRole } from '../profile/profile';
import { PERSONAL, type RecordType } from '../profile/record-type';
import { UPSERT_VERBS } from '../profile/words/verbs';
import { type Json, textOf } from '../support/json';
import { squash, wordSet } from '../support/text';
import { nameAt } from './names';
import { valuesAt } from './paths';
import type { World, WorldRecord } from './world';

/** The service refuses the call. Nothing changes. */
export class Refusal extends Error {
  constructor(
    readonly code: 'invalid_request' | 'not_found' | 'unknown_tool',
    message: string,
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
}

export const given = (call: Pick<Call, 'args'>, parameters: Parameter[]): string[] =>
  parameters.flatMap((parameter) => valuesAt(call.args, parameter.path).map(textOf));

export const recordsOf = (world: World, type: string): WorldRecord[] =>
  world.records.filter((record) => record.type === type);

// What many APIs accept in place of the caller's own calendar, folder or account.
const OWN_ALIASES = wordSet('me primary default root');

/** As in real services, people and places also answer to their names. Payments and the like need their ids. */
function find(world: World, type: RecordType, value: string): WorldRecord | undefined {
  const records = recordsOf(world, type.id);
  const byId = records.find((record) => record.id === value);
  if (byId || (PERSONAL.has(type.kind) && !type.byName)) return byId;
  if (OWN_ALIASES.has(value)) return records.find((record) => record.name === nameAt(world, type, 0));
  const byName = records.filter((record) => squash(record.name) === squash(value) || record.audience.includes(value));
  if (byName.length > 1)
    throw new Refusal('invalid_request', `More than one ${type.noun} matches '${value}'. Use an id.`);
  return byName[0];
}

export function resolveCall(graph: Graph, world: World, profile: Profile, args: Json): Call {
  const ownParameter = ownReference(profile);
  const named = withRole(profile, 'reference').flatMap((parameter) => {
    const type = typeOf(graph, parameter.record);
    const isOwn = parameter === ownParameter;
    // No agent could have learned the id of a type that no tool returns, so any value is accepted for it.
    const unknowable = !isOwn && producersOf(graph, referenceTo(type.id)).length === 0;
    const makesIt = isOwn && type.byName && UPSERT_VERBS.has(profile.verb);
    const types = type.kind === 'anything' ? (graph.services.get(type.service)?.types ?? []) : [type];
    const values = given({ args }, [parameter]).flatMap((value) => (type.byName ? value : value.split(/\s*,\s*/)));
    return values.flatMap((value): Named[] => {
      const record = types.map((each) => find(world, each, value)).find(Boolean);
      if (record) return [{ parameter, record }];
      if (unknowable || makesIt || (profile.many && type.byName)) return [];
      throw new Refusal('not_found', `No such ${type.noun}: '${value}'.`);
    });
  });
  const own = named.filter(({ parameter }) => parameter === ownParameter).map(({ record }) => record);
  return { graph, world, profile, type: typeOf(graph, profile.record), args, named, own };
}
