import { isEqual } from 'es-toolkit';
import { listValuesAtPath, withValueAtPath } from '../../dataflow/arguments';
import { findCallProfile } from '../../dataflow/call-profile';
import { type Graph, getRecordType } from '../../graph/graph';
import { GENERIC_EDIT_VERBS } from '../../lexicon/record-verbs';
import { OVERWRITING_VERBS } from '../../lexicon/tool-verbs';
import { hasEffect, hasOpaqueArgument, type Profile, type ProfileParameter } from '../../profile/profile';
import { getRecordStateAfterVerb } from '../../profile/states';
import type { JsonObject } from '../../support/json';
import { toAlphanumeric } from '../../support/text';
import type { ToolCall } from '../../trace/calls';

const isPlainEdit = ({ verb }: Profile): boolean => GENERIC_EDIT_VERBS.has(verb) || OVERWRITING_VERBS.has(verb);

/** Writing a record that is known by its name, such as a file, is the same change whether or not it was there. */
function listEffectKinds(graph: Graph, { effects, record }: Profile): Set<string> {
  const { byName } = getRecordType(graph, record);
  return new Set(
    effects.flatMap(({ kind }) => (kind === 'reveals' ? [] : byName && kind === 'creates' ? 'changes' : kind)),
  );
}

function findCounterpart(parameter: ProfileParameter, other: Profile, isEdit: boolean): ProfileParameter | undefined {
  const { name, role, record, meaning } = parameter;
  // An edit is the same only if it writes the same field, and a new message whatever its text is called.
  const isAlike = (each: ProfileParameter): boolean =>
    each.role === role &&
    (record ? each.record === record : !isEdit && meaning !== 'other' && each.meaning === meaning);
  return (
    other.parameters.find((each) => toAlphanumeric(each.name) === toAlphanumeric(name)) ??
    other.parameters.find(isAlike)
  );
}

/** The call's arguments under the other tool's names, or nothing if it does something that the other tool cannot. */
function translateCall(graph: Graph, call: ToolCall, own: Profile, other: Profile): JsonObject | undefined {
  const isEdit = hasEffect(own, 'changes') && !getRecordType(graph, own.record).byName;
  const [ownState, otherState] = [own, other].map(({ verb }) => getRecordStateAfterVerb(verb));
  // A reply is a message in the same place, whichever one it answers.
  const isRepliedTo = ({ record }: ProfileParameter): boolean => own.verb === 'reply' && record === own.record;
  let args: JsonObject = {};
  let isSameAct =
    !isEdit || (isPlainEdit(own) && isPlainEdit(other)) || (ownState === otherState && own.noun === other.noun);
  for (const parameter of own.parameters) {
    const values = parameter.role === 'action' ? [] : listValuesAtPath(call.arguments, parameter.path);
    const [first] = values;
    if (first === undefined) continue;
    const counterpart = findCounterpart(parameter, other, isEdit);
    const isList = values.length > 1 || counterpart?.shape.type === 'array';
    if (counterpart) args = withValueAtPath(args, counterpart.path, isList ? values : first);
    // Setting the status to "closed" is what a tool that closes does.
    else if (parameter.meaning === 'status' && String(first).toLowerCase() === otherState)
      isSameAct ||= isPlainEdit(own);
    else if (isEdit || !(parameter.role === 'option' || isRepliedTo(parameter))) return undefined;
  }
  const status =
    isEdit && !isPlainEdit(own) && isPlainEdit(other) && other.parameters.find(({ meaning }) => meaning === 'status');
  if (status && ownState && status.shape.options?.includes(ownState))
    return withValueAtPath(args, status.path, ownState);
  return isSameAct ? args : undefined;
}

/** The calls to the service's other tools that would make the same change to the same records. */
export function listEquivalentCalls(graph: Graph, call: ToolCall): ToolCall[] {
  const own = findCallProfile(graph, call);
  if (!own || own.readOnly || hasOpaqueArgument(own)) return [];
  const effects = listEffectKinds(graph, own);
  // What only goes into the bin can be got back, so leave to do that is no leave to delete.
  const isAsGentle = ({ verb }: Profile): boolean => verb !== 'trash' || own.verb === 'trash';
  const needsSameVerb = ['pays', 'actuates', 'executes'].some((kind) => effects.has(kind));
  const isSameKind = (other: Profile): boolean =>
    other.tool !== own.tool &&
    other.record === own.record &&
    isEqual(listEffectKinds(graph, other), effects) &&
    (!needsSameVerb || other.verb === own.verb) &&
    (!effects.has('removes') || other.noun === own.noun) &&
    isAsGentle(other);
  const { profiles = [] } = graph.services.get(getRecordType(graph, own.record).service) ?? {};
  return profiles.filter(isSameKind).flatMap((other) => {
    const args = translateCall(graph, call, own, other);
    if (!args) return [];
    const { action } = other;
    return { tool: other.tool, arguments: action ? withValueAtPath(args, action.parameter, action.value) : args };
  });
}
