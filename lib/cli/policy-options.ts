import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Guard } from '../campaign/guard';
import { type Reviewer, reviewerSchema } from '../campaign/reviewers';
import type { CatalogueVersion } from '../catalog/version';
import type { Graph } from '../graph/graph';
import { checkPolicy } from '../policy/check';
import { policyFile } from '../policy/policy';
import { findPolicy } from '../workspace/fixes/policies';
import type { Workspace } from '../workspace/workspace';
import { warn } from './io';
import { readFile } from './sources';

export interface PolicyOptions {
  policy?: string;
  reviewer: Reviewer;
}

export const POLICY_HELP = 'a policy file, or the name of a stored policy';

export const withPolicyOptions = (command: Command): Command =>
  command
    .option('--policy <file>', POLICY_HELP)
    .addOption(
      new Option('--reviewer <script>', "who answers a policy's approvals")
        .choices(reviewerSchema.options)
        .default('approves-all'),
    );

/** A file if there is one or the name looks like one, and otherwise a policy of the stored catalogue. */
export async function policyAt(
  workspace: Workspace,
  graph: Graph,
  source: string,
  version?: CatalogueVersion,
): Promise<Omit<Guard, 'reviewer'>> {
  const isStored = version && !existsSync(source) && !/\.(ya?ml|json)$/i.test(source);
  const found = isStored ? await findPolicy(workspace, version, source) : { policy: policyFile.read(readFile(source)) };
  for (const doubt of checkPolicy(graph, found.policy, source)) warn(`${source}: ${doubt}`);
  return found;
}

export const guardIn = async (
  workspace: Workspace,
  graph: Graph,
  { policy, reviewer }: PolicyOptions,
  version?: CatalogueVersion,
): Promise<Guard | undefined> =>
  policy === undefined ? undefined : { ...(await policyAt(workspace, graph, policy, version)), reviewer };
