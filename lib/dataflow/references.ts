import type { Graph } from '../graph/graph';
import {
  findOwnRecordParameter,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from '../profile/profile';
import type { Json, JsonObject } from '../support/json';
import type { ToolCall, ToolResult } from '../trace/calls';
import { listArgumentTexts, withValueAtPath } from './arguments';
import type { ProfiledCall } from './call-profile';
import { type MergedRecord, SeenRecords } from './seen-records';

/** Makes a read that the agent never sees. */
export type LookUpCall = (call: ToolCall) => Promise<ToolResult>;

/** A call, with all that something between the agent and its services can find out about it. */
export interface CallFlowContext extends ProfiledCall {
  graph: Graph;
  seen: SeenRecords;
  lookUp: LookUpCall;
}

/** An argument that points to a record. */
export interface ReferenceArgument {
  parameter: ProfileParameter;
  type: string;
  value: string;
}

export const listReferenceArguments = (call: ProfiledCall): ReferenceArgument[] =>
  listParametersWithRole(call.profile, 'reference').flatMap((parameter) =>
    listArgumentTexts(call, [parameter]).map((value) => ({ parameter, type: parameter.record ?? '', value })),
  );

/** Gives the lookup the record's id if it takes one, and fills its other required references from the call's. */
function buildLookupArguments(call: ProfiledCall, lookup: Profile, { value }: ReferenceArgument): Json {
  const [own, references] = [lookup.many ? undefined : findOwnRecordParameter(lookup), listReferenceArguments(call)];
  const given = lookup.parameters.flatMap((parameter): [ProfileParameter, string][] => {
    if (parameter === own) return [[parameter, value]];
    if (parameter.path === lookup.action?.parameter) return [[parameter, lookup.action.value]];
    const shared = parameter.required && references.find(({ type }) => type === parameter.record);
    return shared ? [[parameter, shared.value]] : [];
  });
  return given.reduce<JsonObject>((args, [{ path }, each]) => withValueAtPath(args, path, each), {});
}

/** What earlier results and the `lookups` tools show of the record that a reference points to: by id, or else by name. Throws if a lookup failed and nothing is known. */
export async function resolveReferenceArgument(
  context: CallFlowContext,
  reference: ReferenceArgument,
  lookups: readonly string[] = [],
): Promise<MergedRecord[]> {
  const { graph, seen, lookUp } = context;
  const { type, value } = reference;
  const fetched = new SeenRecords(graph);
  let failed: string | undefined;
  for (const tool of lookups) {
    const lookup = graph.profiles.get(tool)?.find(({ readOnly, record }) => readOnly && record === type);
    const call = lookup && { tool, arguments: buildLookupArguments(context, lookup, reference) };
    if (!call) continue;
    const answer = await lookUp(call);
    if (!answer.ok) failed = tool;
    fetched.addResult({ ...call, ...answer });
  }
  const byId = [seen, fetched].flatMap((records) => records.findById(type, value) ?? []);
  const found = byId.length > 0 ? byId : [seen, fetched].flatMap((records) => records.findByName(type, value) ?? []);
  // A lookup by id fails for a record that the call gives by name, which is no fault if the record is known.
  if (failed && found.length === 0) throw new Error(`${failed} did not find ${value}`);
  return found;
}

/** Field names may be given as `field` or as `service.record.field`. Returns the plain names that apply to the type. */
export const listFieldsOfType = (fields: readonly string[], type: string): string[] =>
  fields.map((field) => (field.startsWith(`${type}.`) ? field.slice(type.length + 1) : field));
