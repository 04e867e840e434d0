import type { Command } from 'commander';
import { type Endpoint, endpointSchema } from '../models/endpoint';
import { InputError } from '../support/errors';
import type { Target } from '../target/target';
import { findTarget, parseModelTarget } from '../workspace/targets';
import type { Workspace } from '../workspace/workspace';

export interface ModelOptions {
  baseUrl?: string;
  keyVariable?: string;
}

export const withModelOptions = (command: Command): Command =>
  command
    .option('--base-url <url>', 'an OpenAI-compatible endpoint')
    .option('--key-variable <name>', "the environment variable that holds the endpoint's key");

/** A stored target by its name or, with an endpoint, a model by its id. */
export async function targetFor(
  workspace: Workspace,
  name: string,
  { baseUrl, keyVariable }: ModelOptions,
): Promise<Target> {
  if (keyVariable && !baseUrl) throw new InputError('--key-variable goes with --base-url.');
  return baseUrl ? parseModelTarget({ model: name, baseUrl, keyVariable }) : findTarget(workspace, name);
}

export async function endpointFor(workspace: Workspace, name: string, options: ModelOptions): Promise<Endpoint> {
  const target = await targetFor(workspace, name, options);
  if (target.kind !== 'model') throw new InputError(`${name} is a script, and no model.`);
  return endpointSchema.parse(target);
}
