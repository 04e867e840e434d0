import { endpointSchema } from '../../models/endpoint';
import { ROLES, type Role, type Roles, roleSchema } from '../../models/roles';
import { readSettings, writeSetting } from '../../store/settings';
import { InputError, isInputError } from '../../support/errors';
import { isDryRun, type Target } from '../../target/target';
import type { Workspace } from '../workspace';
import { readConfig, soundConfig } from './config';
import { findModel, removeTarget, targets } from './targets';

const PREFIX = 'role:';

export type RoleNames = Partial<Record<Role, string>>;

export const roleNames = async ({ database, home }: Workspace): Promise<RoleNames> => ({
  ...Object.fromEntries(await readSettings(database, PREFIX)),
  ...readConfig(home).roles,
});

/** With no name, the role goes back to the rules, or to nobody. */
export async function assignRole(workspace: Workspace, role: Role, name?: string): Promise<void> {
  if (readConfig(workspace.home).roles[role]) throw new InputError('The config file sets that role. Change it there.');
  if (name && !(await targets(workspace)).some((each) => each.name === name && each.kind === 'model'))
    throw new InputError(`There is no model named "${name}".`);
  await writeSetting(workspace.database, PREFIX + role, name || undefined);
}

/** Removes a target, and takes it out of the roles that it had. */
export async function retireTarget(workspace: Workspace, name: string): Promise<void> {
  for (const [role, holder] of await readSettings(workspace.database, PREFIX))
    if (holder === name) await writeSetting(workspace.database, PREFIX + role);
  await removeTarget(workspace, name);
}

/** The models of these roles. One that is missing or has no key is an error: no other ever takes its place. */
export async function modelsFor(workspace: Workspace, wanted: readonly Role[]): Promise<Roles> {
  soundConfig(workspace.home);
  const names = await roleNames(workspace);
  const roles: Roles = {};
  for (const role of wanted) {
    const name = names[role];
    if (!name) continue;
    const model = await findModel(workspace, name).catch((error) => {
      throw isInputError(error) ? new InputError(`${ROLES[role].label}: ${error.message}`) : error;
    });
    roles[role] = endpointSchema.parse(model);
  }
  return roles;
}

/** The models that take part in a target's runs. A dry run stays free and repeatable, so it has none. */
export async function rolesFor(workspace: Workspace, target: Target, given: Roles = {}): Promise<Roles> {
  const open = roleSchema.options.filter((role) => role !== 'analyst' && !given[role]);
  return { ...(isDryRun(target) ? {} : await modelsFor(workspace, open)), ...given };
}
