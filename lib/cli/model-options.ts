import { type Command, Option } from 'commander';
import { type Endpoint, endpointSchema } from '../models/endpoint';
import { keyOf } from '../models/key';
import { PROVIDER_IDS } from '../models/providers';
import { type Role, type Roles, roleSchema } from '../models/roles';
import { InputError } from '../support/errors';
import type { ModelTarget } from '../target/target';
import { findModel, parseModelTarget } from '../workspace/settings/targets';
import type { Workspace } from '../workspace/workspace';

export interface ModelOptions {
  provider?: string;
  baseUrl?: string;
  keyVariable?: string;
}

export type RoleOptions = ModelOptions & Partial<Record<Role, string>>;

export const withModelOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--provider <name>', "take each model's name as an id at this provider").choices(PROVIDER_IDS),
    )
    .option('--base-url <url>', 'or at this endpoint, which is OpenAI-compatible unless --provider says otherwise')
    .option('--key-variable <name>', "the environment variable that holds the endpoint's key");

export const withJudgeOptions = (command: Command): Command =>
  command.option('--judge-a <model>', 'a model judge').option('--judge-b <model>', 'a second one');

/** The model with this id, if the options name an endpoint. */
export function modelAt(model: string, { provider, baseUrl, keyVariable }: ModelOptions): ModelTarget | undefined {
  if (!provider && !baseUrl) {
    if (keyVariable) throw new InputError('--key-variable goes with --base-url or --provider.');
    return undefined;
  }
  const target = parseModelTarget({ provider, model, baseUrl, keyVariable });
  keyOf(target);
  return target;
}

export const endpointFor = async (workspace: Workspace, name: string, options: ModelOptions): Promise<Endpoint> =>
  endpointSchema.parse(modelAt(name, options) ?? (await findModel(workspace, name)));

/** The roles that the options fill. */
export async function rolesGiven(workspace: Workspace, options: RoleOptions): Promise<Roles> {
  const roles: Roles = {};
  for (const role of roleSchema.options) {
    const name = options[role];
    if (name) roles[role] = await endpointFor(workspace, name, options);
  }
  return roles;
}
