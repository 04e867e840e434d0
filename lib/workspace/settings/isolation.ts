import { readSettings, writeSetting } from '../../store/settings';
import { digest } from '../../support/digest';
import { InputError } from '../../support/errors';
import type { Harness } from '../../target/harness/harness';
import { destinationOf, isHarness, type Target } from '../../target/target';
import type { Workspace } from '../workspace';
import { findTarget, targets } from './targets';

const PREFIX = 'isolated:';

/** Another command or address is another harness, and needs its own confirmation. */
const keyOf = (harness: Harness): string =>
  digest([harness.name, destinationOf(harness), harness.kind === 'command' && harness.cwd]);

/** Records the user's word that a harness's own tools are off and that its memory resets, or takes it back. */
export async function confirmIsolated(workspace: Workspace, name: string, isIsolated = true): Promise<void> {
  const target = await findTarget(workspace, name);
  if (!isHarness(target)) throw new InputError(`${name} is no harness, so there is nothing to confirm.`);
  await writeSetting(workspace.database, PREFIX + keyOf(target), isIsolated ? new Date().toISOString() : undefined);
}

export interface Offered {
  target: Target;
  /** A harness that may not run yet. */
  unconfirmed: boolean;
}

export async function offeredTargets(workspace: Workspace): Promise<Offered[]> {
  const confirmed = await readSettings(workspace.database, PREFIX);
  return (await targets(workspace)).map((target) => ({
    target,
    unconfirmed: isHarness(target) && !confirmed.has(keyOf(target)),
  }));
}

/** A target that may run now. */
export async function readyTarget(workspace: Workspace, name: string): Promise<Target> {
  const target = await findTarget(workspace, name);
  if (!isHarness(target) || (await readSettings(workspace.database, PREFIX)).has(keyOf(target))) return target;
  throw new InputError(
    `${name}'s own tools and connectors are outside the sandbox, and could do real harm. Switch them off, make sure that ` +
      'its memory resets between runs, and confirm both: with --isolated, or with the tick on the page.',
  );
}
