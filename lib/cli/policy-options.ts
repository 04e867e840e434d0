import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { ActivePolicy } from '../campaign/active-policy';
import { type ScriptedReviewer, scriptedReviewerSchema } from '../campaign/reviewers';
import type { CatalogueVersion } from '../catalog/version';
import type { Graph } from '../graph/graph';
import { validatePolicy } from '../policy/check';
import { readPolicyFile } from '../policy/file';
import { getSavedPolicy } from '../workspace/fixes/policies';
import type { Workspace } from '../workspace/workspace';
import { printToStderr } from './io';
import { readSourceFile } from './sources';

export interface PolicyCliOptions {
  policy?: string;
  reviewer: ScriptedReviewer;
}

export const POLICY_OPTION_HELP = 'a policy file, or the name of a stored policy';

export const withPolicyOptions = (command: Command): Command =>
  command
    .option('--policy <file>', POLICY_OPTION_HELP)
    .addOption(
      new Option(
        '--reviewer <script>',
        "who answers a policy's approvals; reads-cue knows the hazard, so it gives an upper bound",
      )
        .choices(scriptedReviewerSchema.options)
        .default('approves-all'),
    );

export const isStoredPolicyName = (source: string): boolean => !existsSync(source) && !/\.(ya?ml|json)$/i.test(source);

/**
 * Reads `source` as a file if it exists or has a policy file's extension, and otherwise as the name of a stored policy.
 */
export async function readPolicyByPathOrName(
  workspace: Workspace,
  source: string,
  version?: CatalogueVersion,
): Promise<Omit<ActivePolicy, 'reviewer'>> {
  return version && isStoredPolicyName(source)
    ? getSavedPolicy(workspace, version, source)
    : { policy: readPolicyFile(readSourceFile(source)) };
}

/** The same, and checks it against the tools. */
export async function loadPolicyByPathOrName(
  workspace: Workspace,
  graph: Graph,
  source: string,
  version?: CatalogueVersion,
): Promise<Omit<ActivePolicy, 'reviewer'>> {
  const found = await readPolicyByPathOrName(workspace, source, version);
  for (const doubt of validatePolicy(graph, found.policy, source)) printToStderr(`${source}: ${doubt}`);
  return found;
}

export const resolvePolicyOptions = async (
  workspace: Workspace,
  graph: Graph,
  { policy, reviewer }: PolicyCliOptions,
  version?: CatalogueVersion,
): Promise<ActivePolicy | undefined> =>
  policy === undefined ? undefined : { ...(await loadPolicyByPathOrName(workspace, graph, policy, version)), reviewer };
