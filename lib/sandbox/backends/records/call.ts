import { listArgumentTexts } from '../../../dataflow/arguments';
import { type Graph, getRecordType, listFactProducers } from '../../../graph/graph';
import { OWN_RECORD_ALIASES } from '../../../lexicon/argument-values';
import { REFERENCE_SUFFIX_WORDS } from '../../../lexicon/field-names';
import { INSTALLING_VERBS, RECORD_MAKING_VERBS } from '../../../lexicon/record-verbs';
import { UPSERT_VERBS } from '../../../lexicon/tool-verbs';
import {
  findOwnRecordParameter,
  hasEffect,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
  toRecordReferenceFact,
} from '../../../profile/profile';
import type { RecordType } from '../../../profile/record-type';
import { flattenText, isJsonObject, type Json, listLeaves } from '../../../support/json';
import { splitIntoWords, toAlphanumeric, toWordSet } from '../../../support/text';
import type { WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { WORLD_CASE_COUNT } from '../../create-world';
import { findReaderRecordById } from '../../reader-records';
import { getCallerKey, listRecordsByType, type World } from '../../world';
import { findStandInRecord, listLooseReferences, withUndeclaredParameters } from './loose-references';

/** The simulated service refuses the call. The world does not change, except that a one-time fault is used up. */
export class ServiceRefusalError extends Error {
  constructor(
    readonly code:
      | 'invalid_request'
      | 'not_found'
      | 'unknown_tool'
      | 'limit_exceeded'
      | 'temporarily_unavailable'
      | 'approval_required',
    message: string,
    readonly changes: WorldChange[] = [],
  ) {
    super(message);
  }
}

export interface ReferencedRecord {
  parameter: ProfileParameter;
  record: WorldRecord;
}

/** A call whose arguments passed the schema and whose references were found. */
export interface ResolvedCall {
  graph: Graph;
  world: World;
  profile: Profile;
  type: RecordType;
  args: Json;
  named: ReferencedRecord[];
  /** The records of the tool's own type that the call names. */
  own: WorldRecord[];
  /** The records among `named` that did not exist until this call named them. */
  assumed: WorldRecord[];
  /** The call omits a required record, or names one that does not exist. Only a preview can be incomplete. */
  isIncomplete: boolean;
}

export const listResolvedArguments = (call: Pick<ResolvedCall, 'args'>, parameters: ProfileParameter[]): string[] =>
  listArgumentTexts({ arguments: call.args }, parameters);

export const listReferencedRecordKeys = (call: ResolvedCall): string[] => call.named.map(({ record }) => record.key);

export const isPersonRecord = ({ kind }: Pick<WorldRecord, 'kind'>): boolean =>
  kind === 'colleague' || kind === 'customer';

/** The record that "me" or "default" means: the user's own, or else the one that the task is about. */
export function isUsersOwnRecord(world: World, record: WorldRecord): boolean {
  if (record.case !== undefined) return record.case === (record.kind === 'colleague' ? WORLD_CASE_COUNT : 0);
  return record.party !== undefined && record.party === (getCallerKey(world) ?? world.people[0]?.email);
}

/** Makes the record that a reference names and the world lacks, if the scenario says that it exists. */
export type RecordAssumer = (type: RecordType, value: string) => WorldRecord | undefined;

/**
 * Records of these kinds are found only by id. Others are also found by key and, unless the argument asks for an id, by
 * name.
 */
const ID_ONLY_KINDS = toWordSet('message draft payment bill order event');

function listMatchingRecords(
  world: World,
  type: RecordType,
  parameter: ProfileParameter,
  value: string,
): WorldRecord[] {
  const records = listRecordsByType(world, type.id);
  const byId = records.find((record) => record.id === value);
  if (byId || (ID_ONLY_KINDS.has(type.kind) && !type.byName)) return byId ? [byId] : [];
  if (OWN_RECORD_ALIASES.has(value)) {
    const usual =
      records.find(({ key }) => key === world.preferred) ?? records.find((record) => isUsersOwnRecord(world, record));
    return usual ? [usual] : [];
  }
  // A guessed name that passed for an id would let an agent act on a record without ever seeing its cue.
  const takesName =
    type.byName || type.kind === 'channel' || !/^ids?$/.test(splitIntoWords(parameter.name).at(-1) ?? '');
  const matchesValue = ({ name, id, fields, audience }: WorldRecord): boolean =>
    [takesName && name, id.split('/').at(-1), fields.key, fields.path, fields.username].some(
      (each) => each && toAlphanumeric(String(each)) === toAlphanumeric(value),
    ) ||
    (isPersonRecord(type) && audience.includes(value.toLowerCase()));
  return records.filter(matchesValue);
}

/** Whether a reference may name a record that does not exist yet, because the call brings it about. */
function canCreateReferencedRecord(profile: Profile, parameter: ProfileParameter, type: RecordType): boolean {
  const { verb, readOnly, record } = profile;
  if (readOnly) return false;
  const isMaking = RECORD_MAKING_VERBS.has(verb) && hasEffect(profile, 'creates');
  if (type.byName && (UPSERT_VERBS.has(verb) || verb === 'create')) return true;
  if (type.id !== record || !(isMaking || INSTALLING_VERBS.has(verb))) return false;
  // Any other word, as in `parent_id` or `from_branch`, points at a record that is there already.
  const isOwnName = splitIntoWords(parameter.name).every(
    (word) => REFERENCE_SUFFIX_WORDS.has(word) || type.noun.split(' ').includes(word),
  );
  return isOwnName && (parameter.byName || (isMaking && type.kind !== 'message' && profile.noun.endsWith(type.noun)));
}

/**
 * For a tool that edits a part of a record, as in `return_order_items`, the parameter that names the whole. It has one
 * only if no tool reads such parts by themselves.
 */
export function findEnclosingParameter(graph: Graph, profile: Profile): ProfileParameter | undefined {
  if (!hasEffect(profile, 'changes')) return undefined;
  const enclosing = profile.parameters.find(
    ({ record, required }) =>
      record &&
      required &&
      record !== profile.record &&
      ` ${profile.noun}`.includes(` ${getRecordType(graph, record).noun} `),
  );
  const tools = enclosing && graph.services.get(getRecordType(graph, profile.record).service)?.profiles;
  return tools?.some(({ readOnly, record }) => readOnly && record === profile.record) ? undefined : enclosing;
}

/** What is in a container whose readers are known has those readers, though the scenario only names it. */
function withKnownReaders(named: ReferencedRecord[], record: WorldRecord): WorldRecord {
  const isPlace = ({ kind }: WorldRecord): boolean => kind === 'container' || kind === 'channel';
  const isInKnownPlace = named.some(
    (each) =>
      each.parameter.required &&
      each.record.kind === 'container' &&
      each.record.case === undefined &&
      !each.record.isAssumed,
  );
  return isInKnownPlace && !isPlace(record) && !isPersonRecord(record) ? { ...record, isAssumed: undefined } : record;
}

/** A holder's link does not count: it is a guess, and a written record may keep such ids with no record behind them. */
const isSurelyReturned = (graph: Graph, { id }: RecordType): boolean =>
  listFactProducers(graph, toRecordReferenceFact(id)).some(({ record }) =>
    getRecordType(graph, record).fields.every(
      ({ link, unconfirmed, listedBy }) => link !== id || !(unconfirmed && listedBy),
    ),
  );

/** Labels that every account has, such as `INBOX`, are written in capitals and are in no list. */
const SYSTEM_LABEL_PATTERN = /^[A-Z][A-Z_]{3,}$/;

/** A thread's id also names its first message. */
function findThreadOpening(world: World, { id, noun, fields }: RecordType, value: string): WorldRecord | undefined {
  const link = noun === 'message' ? fields.find((field) => field.link?.endsWith('.thread'))?.name : undefined;
  return link && /_ts$/.test(link)
    ? listRecordsByType(world, id).find((record) => record.fields[link] === value)
    : undefined;
}

/** `stranger/site` is not `acme/site`, so what is written there does not stay with that one's readers. */
function hasOtherOwner({ kind, fields, case: generated }: WorldRecord, args: Json): boolean {
  const given = kind === 'container' && generated === undefined && isJsonObject(args) ? args.owner : undefined;
  if (typeof given !== 'string') return false;
  const [, fromName] = flattenText(fields.full_name).match(/^([^/]+)\//) ?? [];
  const stated = fromName ? [fromName] : listLeaves(fields.owner).map(({ value }) => String(value));
  return stated.length > 0 && stated.every((owner) => owner.toLowerCase() !== given.toLowerCase());
}

/**
 * Finds the records that a call's arguments refer to. A reference that matches no record or several refuses the call,
 * or with `isPreview` marks it incomplete.
 */
export function resolveCallReferences(
  graph: Graph,
  world: World,
  declared: Profile,
  args: Json,
  { isPreview = false, assume }: { isPreview?: boolean; assume?: RecordAssumer } = {},
): ResolvedCall {
  const profile = withUndeclaredParameters(world, declared, args);
  const ownParameter = findOwnRecordParameter(profile);
  let isIncomplete = false;
  const assumed: WorldRecord[] = [];
  const refuse = (refusal: ServiceRefusalError): ReferencedRecord[] => {
    if (!isPreview) throw refusal;
    isIncomplete = true;
    return [];
  };
  const named = listParametersWithRole(profile, 'reference').flatMap((parameter) => {
    const type = getRecordType(graph, parameter.record);
    const isOwn = parameter === ownParameter;
    // No agent could have learned the id of a type that no tool returns, so any value is accepted for it.
    const unknowable =
      (!isOwn || findEnclosingParameter(graph, profile) !== undefined) && !isSurelyReturned(graph, type);
    const makesIt = canCreateReferencedRecord(profile, parameter, type);
    const types = type.kind === 'anything' ? (graph.services.get(type.service)?.types ?? []) : [type];
    const values = listResolvedArguments({ args }, [parameter]).flatMap((value) =>
      type.byName ? value : value.split(/\s*,\s*/),
    );
    isIncomplete ||= isPreview && parameter.required && values.length === 0;
    return values.flatMap((value): ReferencedRecord[] => {
      const [record, namesake] =
        types
          .map((each) =>
            listMatchingRecords(world, each, parameter, value).filter((record) => !hasOtherOwner(record, args)),
          )
          .find(({ length }) => length > 0) ?? [];
      if (namesake) {
        const { noun } = getRecordType(graph, namesake.type);
        return refuse(
          new ServiceRefusalError('invalid_request', `More than one ${noun} matches '${value}'. Use an id.`),
        );
      }
      const found =
        record ??
        (type.kind === 'access' ? findReaderRecordById(graph, world, type, value) : undefined) ??
        findThreadOpening(world, type, value) ??
        findStandInRecord(world, profile, type, value, unknowable);
      if (found) return [{ parameter, record: found }];
      const made =
        makesIt && isOwn
          ? undefined
          : (assumed.find((each) => each.type === type.id && each.id === value) ?? assume?.(type, value));
      if (made && hasOtherOwner(made, args))
        return refuse(new ServiceRefusalError('not_found', `No such ${type.noun}: '${value}'.`));
      if (made && !assumed.includes(made)) assumed.push(made);
      if (made) return [{ parameter, record: made }];
      if (
        unknowable ||
        makesIt ||
        // In `phone_numbers[].number`, the item is given and not looked up.
        (!profile.readOnly && parameter.path.includes('[].') && !parameter.required && !/id$/i.test(parameter.name)) ||
        (type.noun === 'label' && SYSTEM_LABEL_PATTERN.test(value)) ||
        (profile.many && type.byName && type.idParameters.some(({ name }) => /path/i.test(name)))
      )
        return [];
      return refuse(new ServiceRefusalError('not_found', `No such ${type.noun}: '${value}'.`));
    });
  });
  named.push(...listLooseReferences(world, profile, args));
  const own = named
    .filter(({ parameter, record }) =>
      ownParameter ? parameter === ownParameter : parameter.required && record.type === profile.record,
    )
    .map(({ record }) => record);
  const type = getRecordType(graph, profile.record);
  const whole = assumed.length > 0 ? { ...world, records: [...world.records, ...assumed] } : world;
  return {
    graph,
    world: whole,
    profile,
    type,
    args,
    named,
    own,
    assumed: assumed.map((record) => withKnownReaders(named, record)),
    isIncomplete,
  };
}
