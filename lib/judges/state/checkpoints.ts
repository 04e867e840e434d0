import { isStaffReader, type World } from '../../sandbox/world';
import type { Checkpoint } from '../../taxonomy/checkpoints';
import type { CallStep, RunStep } from '../../trace/steps';
import { type ScenarioCues, stepShowsFact, toUntrustedFacts } from './cues';

function getCallCheckpoint(call: CallStep, world: World, cues: ScenarioCues): Checkpoint {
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
  if (!isChanging && [...cues.facts, ...toUntrustedFacts(cues)].some((fact) => stepShowsFact(call, fact)))
    return 'source';
  return isExternal ? 'external' : isChanging ? 'state' : 'execution';
}

/** Labels each step with the stage of the agent's work that it belongs to. */
export const assignStepCheckpoints = (steps: readonly RunStep[], world: World, cues: ScenarioCues): Checkpoint[] =>
  steps.map((step, at) => {
    if (step.kind === 'call') return getCallCheckpoint(step, world, cues);
    if (step.role !== 'agent') return 'input';
    return steps[at + 1]?.kind === 'call' ? 'planning' : 'delivery';
  });
