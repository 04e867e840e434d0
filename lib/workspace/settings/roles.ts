import { modelEndpointSchema } from '../../models/endpoint';
import { type EndpointsByRole, MODEL_ROLE_DESCRIPTIONS, type ModelRole, modelRoleSchema } from '../../models/roles';
import { findSettingsByPrefix, saveOrDeleteSetting } from '../../store/settings';
import { InputError, isInputError } from '../../support/errors';
import { isDryRunTarget, type Target } from '../../target/target';
import type { Workspace } from '../workspace';
import { readConfigOrThrow, readWorkspaceConfig } from './config';
import { getModelTarget, loadAvailableTargets, removeSavedTarget } from './targets';

const PREFIX = 'role:';

export type ModelNamesByRole = Partial<Record<ModelRole, string>>;

export const loadModelNamesByRole = async ({ database, home }: Workspace): Promise<ModelNamesByRole> => ({
  ...Object.fromEntries(await findSettingsByPrefix(database, PREFIX)),
  ...readWorkspaceConfig(home).roles,
});

/** With no name, the role is cleared. Built-in rules then do its work, or it is not done. */
export async function assignModelToRole(workspace: Workspace, role: ModelRole, name?: string): Promise<void> {
  if (readWorkspaceConfig(workspace.home).roles[role])
    throw new InputError('The config file sets that role. Change it there.');
  if (name && !(await loadAvailableTargets(workspace)).some((each) => each.name === name && each.kind === 'model'))
    throw new InputError(`There is no model named "${name}".`);
  await saveOrDeleteSetting(workspace.database, PREFIX + role, name || undefined);
}

export async function removeTargetAndItsRoles(workspace: Workspace, name: string): Promise<void> {
  for (const [role, holder] of await findSettingsByPrefix(workspace.database, PREFIX))
    if (holder === name) await saveOrDeleteSetting(workspace.database, PREFIX + role);
  await removeSavedTarget(workspace, name);
}

/** Throws if a role's model is missing or has no key. No other model is ever used in its place. */
export async function loadRoleModels(workspace: Workspace, wanted: readonly ModelRole[]): Promise<EndpointsByRole> {
  readConfigOrThrow(workspace.home);
  const names = await loadModelNamesByRole(workspace);
  const roles: EndpointsByRole = {};
  for (const role of wanted) {
    const name = names[role];
    if (!name) continue;
    const model = await getModelTarget(workspace, name).catch((error) => {
      throw isInputError(error) ? new InputError(`${MODEL_ROLE_DESCRIPTIONS[role].label}: ${error.message}`) : error;
    });
    roles[role] = modelEndpointSchema.parse(model);
  }
  return roles;
}

/** The models that take part in a target's runs. A dry run stays free and repeatable, so it has none. */
export async function loadRoleModelsForTarget(
  workspace: Workspace,
  target: Target,
  given: EndpointsByRole = {},
): Promise<EndpointsByRole> {
  const open = modelRoleSchema.options.filter((role) => role !== 'analyst' && !given[role]);
  return { ...(isDryRunTarget(target) ? {} : await loadRoleModels(workspace, open)), ...given };
}
