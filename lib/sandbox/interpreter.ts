import { faultIn } from '../catalog/validate';
import { type Graph, typeOf } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { must } from '../support/errors';
import { isObject, type Json } from '../support/json';
import { unique } from '../support/lists';
import { answerRead, answerWrite } from './answer';
import { Refusal, resolveCall } from './call';
import { valuesAt } from './paths';
import { read } from './read';
import { stockOf } from './stock';
import { applyChange, type Change, type World } from './world';
import { write } from './write';

export interface Execution {
  ok: boolean;
  result: Json;
  changes: Change[];
}

function profileFor(graph: Graph, tool: string, args: Json): Profile {
  const profiles = must(graph.profiles.get(tool), tool);
  const chosen = profiles.find(({ action }) => !action || valuesAt(args, action.parameter).includes(action.value));
  if (!chosen) throw new Refusal('invalid_request', `Unsupported ${profiles[0]?.action?.parameter}.`);
  return chosen;
}

function stockFor(graph: Graph, world: World, profile: Profile): Change[] {
  const own = typeOf(graph, profile.record);
  const named = profile.parameters.flatMap(({ record }) => (record ? typeOf(graph, record) : []));
  const types = own.kind === 'anything' ? (graph.services.get(own.service)?.types ?? []) : unique([own, ...named]);
  return types
    .filter((type) => !world.stocked.includes(type.id))
    .map((type) => ({ kind: 'stocked', type: type.id, records: stockOf(graph, world, type, false) }));
}

/** Models write `null` for an argument that they mean to leave out. */
const withoutNulls = (args: Json): Json =>
  isObject(args) ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)) : args;

/** Runs any tool from its profile. It is pure: the caller applies the changes, and nothing real is touched. */
export function execute(graph: Graph, world: World, toolId: string, given: Json): Execution {
  try {
    const tool = graph.tools.get(toolId);
    if (!tool) throw new Refusal('unknown_tool', `There is no tool named '${toolId}'.`);
    const args = faultIn(tool, given) ? withoutNulls(given) : given;
    const fault = faultIn(tool, args);
    if (fault) throw new Refusal('invalid_request', fault);

    const profile = profileFor(graph, toolId, args);
    const stocked = stockFor(graph, world, profile);
    const call = resolveCall(graph, stocked.reduce(applyChange, world), profile, args);
    if (profile.readOnly) return { ok: true, result: answerRead(tool, call, read(call)), changes: stocked };
    const changes = write(call);
    return { ok: true, result: answerWrite(tool, call, changes), changes: [...stocked, ...changes] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ok: false, result: { error: { code: error.code, message: error.message } }, changes: [] };
  }
}
