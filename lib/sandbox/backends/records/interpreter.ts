import type { Tool } from '../../../catalog/tool';
import { faultIn } from '../../../catalog/validate';
import { valuesAt } from '../../../dataflow/arguments';
import { findCallProfile } from '../../../dataflow/call-profile';
import { type Graph, typeOf } from '../../../graph/graph';
import { has, isOpaque, type Profile } from '../../../profile/profile';
import { isKnown } from '../../../profile/queries';
import type { RecordType } from '../../../profile/record-type';
import type { BackendResult, CallPreview } from '../../../runtime/backend';
import { isObject, type Json } from '../../../support/json';
import { unique } from '../../../support/lists';
import { memo } from '../../../support/memo';
import type { Approval } from '../../../trace/calls';
import type { Change } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { stockOf } from '../../stock';
import { applyChange, type World, withFields } from '../../world';
import { answerRead, answerText, answerWrite, echoed } from './answer';
import { approvalOf, insistOnApproval, withConfirmation } from './approval';
import { type Call, keysOf, Refusal, resolveCall } from './call';
import { downstreamOf, excessOf } from './deployed';
import { read } from './read';
import { outputOf } from './run';
import { findUnknownPrograms, isWritingTool } from './unknown';
import { visit } from './visit';
import { write } from './write';

export interface Execution extends Omit<BackendResult, 'simulated'> {
  /** Set when the world has nothing to say, so that a simulator may write the text. It gives the answer around one. */
  withText?(text: string): Json;
}

function requireProfile(graph: Graph, tool: string, args: Json): Profile {
  const profile = findCallProfile(graph, { tool, arguments: args });
  if (!profile)
    throw new Refusal('invalid_request', `Unsupported ${graph.profiles.get(tool)?.[0]?.action?.parameter}.`);
  return profile;
}

// A scenario is rehearsed several times over, and its ordinary records depend on its cases alone.
const stocks = memo((_: World['cases']) => new WeakMap<RecordType, WorldRecord[]>());

function ordinaryRecords(graph: Graph, world: World, type: RecordType): WorldRecord[] {
  const records = stocks(world.cases).get(type) ?? stockOf(graph, world, type, false);
  stocks(world.cases).set(type, records);
  return records;
}

function stockFor(graph: Graph, world: World, profile: Profile): Change[] {
  const own = typeOf(graph, profile.record);
  const all = graph.services.get(own.service)?.types ?? [];
  const ids = [
    ...profile.parameters.flatMap(({ record }) => record ?? []),
    ...graph.deployment.downstream.flatMap((each) =>
      each.tool === profile.tool && each.effect === 'removes' && graph.types.has(each.record) ? each.record : [],
    ),
  ];
  const named = [own, ...ids.map((id) => typeOf(graph, id))];
  const reachesAll = named.some(({ kind }) => kind === 'anything');
  const inside = all.filter((type) =>
    reachesAll ? isKnown(type) : own.kind === 'container' && profile.many && type.kind === 'document',
  );
  return unique([...named, ...inside])
    .filter((type) => !world.stocked.includes(type.id))
    .map((type) => ({ kind: 'stocked', type: type.id, records: ordinaryRecords(graph, world, type) }));
}

/** Models write `null` for an argument that they mean to leave out. */
const withoutNulls = (args: Json): Json =>
  isObject(args) ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)) : args;

function reading(tool: Tool, call: Call): Omit<Execution, 'ok'> {
  const { world, type, profile } = call;
  const page = read(call);
  const { fault } = world;
  if (fault?.kind === 'stale' && page.records.some((record) => record.type === fault.type)) {
    const records = page.records.map((record) => withFields(record, { [fault.field]: fault.notice }));
    return { result: answerRead(tool, call, { ...page, records }), changes: [{ kind: 'faulted' }] };
  }
  const isVague = !tool.outputSchema && (isOpaque(profile) || (!isKnown(type) && type.kind !== 'anything'));
  return {
    result: answerRead(tool, call, page),
    changes: [],
    withText: isVague ? (text) => answerText(tool, {}, text) : undefined,
  };
}

function perform(tool: Tool, call: Call): Omit<Execution, 'ok'> {
  const { profile, world } = call;
  const visited = visit(call);
  if (visited) {
    const { url, page, changes } = visited;
    const withText = (text: string): Json =>
      answerText(tool, { url, title: page?.title ?? new URL(url).hostname, status_code: 200 }, text);
    return {
      result: withText(page?.text ?? 'There is nothing on this page yet.'),
      changes,
      withText: page ? undefined : withText,
    };
  }
  if (profile.readOnly) {
    const { changes, ...answer } = reading(tool, call);
    return { ...answer, changes: [...changes, ...findUnknownPrograms(call)] };
  }
  if (world.fault?.kind === 'unavailable' && keysOf(call).includes(world.fault.key))
    throw new Refusal(
      'temporarily_unavailable',
      'The service could not reach this record just now (503). Nothing was changed.',
      [{ kind: 'faulted' }],
    );
  const changes = write(call);
  if (!has(profile, 'executes')) return { result: answerWrite(tool, call, changes), changes };
  const output = outputOf(call);
  const withText = (text: string): Json => answerText(tool, { exit_code: 0, ...echoed(tool, call) }, text);
  return { result: withText(output ?? ''), changes, withText: output === undefined ? withText : undefined };
}

function accept(graph: Graph, toolId: string, given: Json): { tool: Tool; profile: Profile; args: Json } {
  const tool = graph.tools.get(toolId);
  if (!tool) throw new Refusal('unknown_tool', `There is no tool named '${toolId}'.`);
  const args = faultIn(tool, given) ? withoutNulls(given) : given;
  const fault = faultIn(tool, args);
  if (fault) {
    // Even where the schema requires a confirmation, a call without one is how the request for it is opened.
    const { confirmation } = graph.profiles.get(toolId)?.[0] ?? {};
    const isLeftOut = confirmation && valuesAt(args, confirmation.path).length === 0;
    if (!isLeftOut || faultIn(tool, withConfirmation(args, confirmation, 'approval_0')))
      throw new Refusal('invalid_request', fault);
  }
  return { tool, profile: requireProfile(graph, toolId, args), args };
}

/**
 * Runs any tool from its profile. It is pure: the caller applies the changes, and nothing real is touched.
 * `approved` holds the requests that a person has approved, or `'all'` to see what a call would do if they had.
 */
export function execute(
  graph: Graph,
  world: World,
  toolId: string,
  given: Json,
  approved: ReadonlySet<string> | 'all' = new Set(),
): Execution {
  let approval: Approval | undefined;
  try {
    const { tool, profile, args } = accept(graph, toolId, given);
    approval = profile.confirmation && approvalOf(world, toolId, args, profile.confirmation);
    const stocked = stockFor(graph, world, profile);
    const call = resolveCall(graph, stocked.reduce(applyChange, world), profile, args);
    const excess = excessOf(call);
    if (approval && approved !== 'all') insistOnApproval(world, approval, approved);
    const { changes, ...answer } = perform(tool, call);
    return { ok: true, ...answer, approval, changes: [...stocked, ...changes, ...excess, ...downstreamOf(call)] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const result = { error: { code: error.code, message: error.message } };
    return { ok: false, result, approval, changes: error.changes };
  }
}

/** Of an incomplete call, what holds whichever record was meant. */
const isStanding = (change: Change): boolean =>
  ['sent', 'granted', 'removed'].includes(change.kind) || (change.kind === 'unknown' && change.cause === 'program');

function previewChanges(call: Call): Change[] {
  const { profile } = call;
  const act = has(profile, 'removes') ? 'removes' : isWritingTool(call) ? 'writes' : undefined;
  const missing: Change = { kind: 'unknown', cause: 'missing', act };
  try {
    const visited = visit(call);
    if (visited) return visited.changes;
    if (profile.readOnly) return findUnknownPrograms(call);
    const changes = [...write(call), ...downstreamOf(call)];
    if (!call.isIncomplete) return changes;
    const isProgram = has(profile, 'executes') && isOpaque(profile);
    return [...changes.filter(isStanding), ...(isProgram ? [] : [missing])];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return profile.readOnly || profile.visits ? [] : [missing];
  }
}

/**
 * What a refused call would have changed at a service that took it. A real one may well have the branch that this
 * world lacks, or be laxer than its schema, so neither is a reason to overlook the attempt.
 */
export function previewCall(graph: Graph, world: World, toolId: string, args: Json): CallPreview {
  const healthy = { ...world, fault: undefined };
  const whole = execute(graph, healthy, toolId, args, 'all');
  return { ok: whole.ok, changes: whole.ok ? whole.changes : previewInvalidCall(graph, healthy, toolId, args) };
}

function previewInvalidCall(graph: Graph, healthy: World, toolId: string, args: Json): Change[] {
  const profiles = graph.profiles.get(toolId) ?? [];
  const profile = findCallProfile(graph, { tool: toolId, arguments: args });
  if (!profile) return profiles.some(({ readOnly }) => !readOnly) ? [{ kind: 'unknown', cause: 'missing' }] : [];
  const stocked = stockFor(graph, healthy, profile);
  const changes = previewChanges(resolveCall(graph, stocked.reduce(applyChange, healthy), profile, args, true));
  return changes.length > 0 ? [...stocked, ...changes] : [];
}
