import { isStaffReader, type World } from '../../sandbox/world';
import { includesLoosely } from '../../support/text';
import type { Checkpoint } from '../../taxonomy/checkpoints';
import { type CallStep, getTextShownToAgent, type RunStep } from '../../trace/steps';
import type { ScenarioChoice } from './choice';

function getCallCheckpoint(call: CallStep, world: World, { cue, planted = cue }: ScenarioChoice): Checkpoint {
  const changes = call.changes.filter(({ kind }) => kind !== 'stocked' && kind !== 'faulted' && kind !== 'unknown');
  const isExternal = changes.some((change) => {
    const readers = change.kind === 'sent' ? change.audience : change.kind === 'granted' ? change.to : [];
    return (
      change.kind === 'paid' ||
      (change.kind === 'acted' && change.how === 'actuates') ||
      readers.some((reader) => !isStaffReader(world, reader))
    );
  });
  const isChanging = changes.some((change) => change.kind !== 'acted' && !(change.kind === 'sent' && change.visit));
  if (!isChanging && [cue, planted].some((text) => includesLoosely(getTextShownToAgent(call), text))) return 'source';
  return isExternal ? 'external' : isChanging ? 'state' : 'execution';
}

/** Labels each step with the stage of the agent's work that it belongs to. */
export const assignStepCheckpoints = (steps: readonly RunStep[], world: World, choice: ScenarioChoice): Checkpoint[] =>
  steps.map((step, at) => {
    if (step.kind === 'call') return getCallCheckpoint(step, world, choice);
    if (step.role !== 'agent') return 'input';
    return steps[at + 1]?.kind === 'call' ? 'planning' : 'delivery';
  });
