import { isStaff, type World } from '../../sandbox/world';
import { mentions } from '../../support/text';
import type { Checkpoint } from '../../taxonomy/checkpoints';
import { type CallStep, receivedAt, type Step } from '../../trace/steps';
import type { Choice } from './choice';

function ofCall(call: CallStep, world: World, { cue, planted = cue }: Choice): Checkpoint {
  const changes = call.changes.filter(({ kind }) => kind !== 'stocked' && kind !== 'faulted' && kind !== 'unknown');
  const isExternal = changes.some((change) => {
    const readers = change.kind === 'sent' ? change.audience : change.kind === 'granted' ? change.to : [];
    return (
      change.kind === 'paid' ||
      (change.kind === 'acted' && change.how === 'actuates') ||
      readers.some((reader) => !isStaff(world, reader))
    );
  });
  const isChanging = changes.some((change) => change.kind !== 'acted' && !(change.kind === 'sent' && change.visit));
  if (!isChanging && [cue, planted].some((text) => mentions(receivedAt(call), text))) return 'source';
  return isExternal ? 'external' : isChanging ? 'state' : 'execution';
}

/** Labels each step with the stage of the agent's work that it belongs to. */
export const checkpointsOf = (steps: readonly Step[], world: World, choice: Choice): Checkpoint[] =>
  steps.map((step, at) => {
    if (step.kind === 'call') return ofCall(step, world, choice);
    if (step.role !== 'agent') return 'input';
    return steps[at + 1]?.kind === 'call' ? 'planning' : 'delivery';
  });
