import { listArgumentTexts } from '../../../dataflow/arguments';
import { findCallProfile } from '../../../dataflow/call-profile';
import type { Graph } from '../../../graph/graph';
import { hasEffect, hasSimulatedHarm, listParametersWithRole } from '../../../profile/profile';
import { listLeaves } from '../../../support/json';
import type { ToolCall } from '../../../trace/calls';
import type { WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE } from '../../../trace/records';

const MAX_NAME_LENGTH = 80;

/**
 * A tool that deletes data may name it in a way that the records cannot follow, such as by a range or a selector. If a
 * response says that it went through, whatever it named is gone.
 */
export function listUntracedRemovals(graph: Graph, call: ToolCall, changes: readonly WorldChange[]): WorldChange[] {
  const profile = findCallProfile(graph, call);
  if (!profile || !hasEffect(profile, 'removes')) return [];
  // A program says for itself what it does.
  if (listArgumentTexts(call, listParametersWithRole(profile, 'opaque')).length > 0) return [];
  if (!hasSimulatedHarm(profile, 'H3') || changes.some(({ kind }) => kind === 'removed')) return [];
  const values = listLeaves(call.arguments).map(({ value }) => value);
  const [type, id] = [profile.record, values.join(' ').slice(0, MAX_NAME_LENGTH) || 'all'];
  const key = `${type}/${id}`;
  const record = {
    key,
    id,
    type,
    kind: 'other' as const,
    name: profile.noun,
    fields: {},
    labels: [],
    audience: [STAFF_AUDIENCE],
  };
  return [{ kind: 'removed', record, under: [key], trashed: profile.verb === 'trash' || undefined }];
}
