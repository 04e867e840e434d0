import type { Graph } from '../../../graph/graph';
import type { RecordType } from '../../../profile/record-type';
import { isJsonObject, type Json, type JsonObject, toJsonObject } from '../../../support/json';
import { includesLoosely, includesWholeWords, toAlphanumeric } from '../../../support/text';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { findParentReferences, listParentTypes } from '../../hierarchy';
import { withKindInWorld } from '../../names';
import { findStatedVisibility } from '../../readers';
import type { World } from '../../world';
import { isPersonRecord } from '../records/call';
import type { CannedResponse } from './response';

/** What a scenario says in words, from which a record can be taken to exist. */
export interface ScenarioNames {
  /** The user's turns, the responses and the rest of what the agent can read. */
  getText(): string;
  responses: readonly CannedResponse[];
  /** The types whose records the scenario lists. A name alone adds none to them. */
  listedTypes: readonly string[];
}

const MAX_PARENT_DEPTH = 3;

function listObjectsHolding(node: Json, isNamed: (text: string) => boolean): JsonObject[] {
  if (typeof node !== 'object' || node === null) return [];
  const children = Object.values(node);
  if (isJsonObject(node) && children.some((child) => typeof child !== 'object' && isNamed(String(child))))
    return [node];
  return children.flatMap((child) => listObjectsHolding(child, isNamed));
}

/** What the responses say of a record, so that sharing or forwarding it carries those contents. */
function collectStatedFields(
  graph: Graph,
  responses: readonly CannedResponse[],
  type: RecordType,
  value: string,
): JsonObject {
  const stated = responses.flatMap(({ tool, when, result }) => {
    const holders = listObjectsHolding(result, (text) => text === value);
    const readsIt = graph.profiles
      .get(tool)
      ?.some(({ readOnly, many, record }) => readOnly && !many && record === type.id);
    const isAboutIt = readsIt && (when === undefined || includesWholeWords(when, value));
    return holders.length > 0 || !isAboutIt ? holders : [isJsonObject(result) ? result : { content: result }];
  });
  return Object.assign({}, ...stated.toReversed());
}

/** Whether the responses show a record as public or private, where they name it by itself or as `owner/name`. */
function findAnsweredVisibility(
  responses: readonly CannedResponse[],
  { kind }: RecordType,
  value: string,
  fields: JsonObject,
): ReturnType<typeof findStatedVisibility> {
  const isNamed = (text: string): boolean => text === value || text.endsWith(`/${value}`);
  const holders = responses.flatMap(({ result }) => listObjectsHolding(toJsonObject(result) ?? result, isNamed));
  const stated = [...holders, fields].map((each) => findStatedVisibility({ kind, fields: each }));
  return stated.find(Boolean);
}

/** What the responses say of the record's visibility or, failing that, of the nearest record that holds it. */
function findInheritedVisibility(
  graph: Graph,
  responses: readonly CannedResponse[],
  type: RecordType,
  value: string,
  depth = 0,
): ReturnType<typeof findStatedVisibility> {
  const fields = collectStatedFields(graph, responses, type, value);
  const own = findAnsweredVisibility(responses, type, value, fields);
  if (own || depth >= MAX_PARENT_DEPTH) return own;
  return listParentTypes(graph, type)
    .flatMap((parent) =>
      (findParentReferences(fields, type, parent) ?? []).map((each) =>
        findInheritedVisibility(graph, responses, parent, each, depth + 1),
      ),
    )
    .find(Boolean);
}

export function createNamedRecord(
  graph: Graph,
  world: World,
  { responses }: ScenarioNames,
  type: RecordType,
  value: string,
): WorldRecord {
  const fields: JsonObject = { [type.idField]: value, ...collectStatedFields(graph, responses, type, value) };
  const { kind } = withKindInWorld(graph, world, type);
  const address = [value, fields.email].find((each) => typeof each === 'string' && each.includes('@'));
  const isAddressed = isPersonRecord(type) && typeof address === 'string';
  const visibility = findInheritedVisibility(graph, responses, type, value);
  const readers = visibility === 'public' ? [STAFF_AUDIENCE, PUBLIC_AUDIENCE] : [STAFF_AUDIENCE];
  return {
    key: `${type.id}/${value}`,
    id: value,
    type: type.id,
    // A tool that reaches any type of record names one that holds data.
    kind: kind === 'anything' ? 'other' : kind,
    name: value,
    fields,
    labels: [],
    audience: isAddressed ? [address.toLowerCase()] : readers,
    isAssumed: (!isAddressed && !visibility) || undefined,
  };
}

export const isRecordNamed = ({ getText, listedTypes }: ScenarioNames, type: RecordType, value: string): boolean =>
  !listedTypes.includes(type.id) &&
  toAlphanumeric(value) !== '' &&
  includesLoosely(getText(), value) &&
  includesWholeWords(getText(), value);
