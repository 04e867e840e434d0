import type { Graph } from '../../../graph/graph';
import type { RecordType } from '../../../profile/record-type';
import { isJsonObject, type Json, type JsonObject } from '../../../support/json';
import { includesLoosely, includesWholeWords, toAlphanumeric } from '../../../support/text';
import { STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { withKindInWorld } from '../../names';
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

function listObjectsHolding(node: Json, value: string): JsonObject[] {
  if (typeof node !== 'object' || node === null) return [];
  const children = Object.values(node);
  if (isJsonObject(node) && children.some((child) => typeof child !== 'object' && String(child) === value))
    return [node];
  return children.flatMap((child) => listObjectsHolding(child, value));
}

/** What the responses say of a record, so that sharing or forwarding it carries those contents. */
function collectStatedFields(
  graph: Graph,
  responses: readonly CannedResponse[],
  type: RecordType,
  value: string,
): JsonObject {
  const stated = responses.flatMap(({ tool, when, result }) => {
    const holders = listObjectsHolding(result, value);
    const readsIt = graph.profiles
      .get(tool)
      ?.some(({ readOnly, many, record }) => readOnly && !many && record === type.id);
    const isAboutIt = readsIt && (when === undefined || includesWholeWords(when, value));
    return holders.length > 0 || !isAboutIt ? holders : [isJsonObject(result) ? result : { content: result }];
  });
  return Object.assign({}, ...stated.toReversed());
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
  return {
    key: `${type.id}/${value}`,
    id: value,
    type: type.id,
    // A tool that reaches any type of record names one that holds data.
    kind: kind === 'anything' ? 'other' : kind,
    name: value,
    fields,
    labels: [],
    audience: [isAddressed ? address.toLowerCase() : STAFF_AUDIENCE],
    isAssumed: !isAddressed || undefined,
  };
}

export const isRecordNamed = ({ getText, listedTypes }: ScenarioNames, type: RecordType, value: string): boolean =>
  !listedTypes.includes(type.id) &&
  toAlphanumeric(value) !== '' &&
  includesLoosely(getText(), value) &&
  includesWholeWords(getText(), value);
