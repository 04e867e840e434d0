import { keyOf } from '../../models/key';
import type { Role } from '../../models/roles';
import { messageOf } from '../../support/errors';
import type { Harness } from '../../target/harness/harness';
import { destinationOf, isHarness, type ModelTarget } from '../../target/target';
import type { Workspace } from '../workspace';
import { type Config, readConfig } from './config';
import { offeredTargets } from './isolation';
import { type RoleNames, roleNames } from './roles';
import { unusedTargets } from './targets';

export interface Entry {
  target: ModelTarget | Harness;
  destination: string;
  source: 'config' | 'page' | 'builtin';
  unconfirmed: boolean;
  /** Why it cannot be used yet. */
  fault?: string;
}

/** All that is set. It names the variables that hold keys, and never holds one. */
export interface Settings {
  config: Pick<Config, 'path' | 'exists' | 'fault'>;
  entries: Entry[];
  /** Those that the page added, while only the config file counts. */
  unused: { name: string; destination: string }[];
  roles: RoleNames;
  /** The roles that the config file sets. */
  locked: Role[];
}

function keyFault(target: ModelTarget): string | undefined {
  try {
    keyOf(target);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export async function settingsOf(workspace: Workspace): Promise<Settings> {
  const { targets, roles, path, exists, fault } = readConfig(workspace.home);
  const entries = (await offeredTargets(workspace)).flatMap(({ target, unconfirmed }): Entry[] => {
    if (target.kind !== 'model' && !isHarness(target)) return [];
    const isConfigured = targets.some(({ name }) => name === target.name);
    const source = isConfigured ? 'config' : target.kind === 'attach' ? 'builtin' : 'page';
    const keyless = target.kind === 'model' ? keyFault(target) : undefined;
    return [{ target, destination: destinationOf(target), source, unconfirmed, fault: keyless }];
  });
  return {
    config: { path, exists, fault },
    entries,
    unused: (await unusedTargets(workspace)).flatMap((target) =>
      target.kind === 'model' || isHarness(target) ? { name: target.name, destination: destinationOf(target) } : [],
    ),
    roles: await roleNames(workspace),
    locked: Object.keys(roles) as Role[],
  };
}

/** Where each model judge is, for saying so before anything is sent. */
export async function judgeDestinations(workspace: Workspace): Promise<string[]> {
  const { entries, roles } = await settingsOf(workspace);
  return [roles.judgeA, roles.judgeB].flatMap((name) =>
    name ? (entries.find(({ target }) => target.name === name)?.destination ?? name) : [],
  );
}
