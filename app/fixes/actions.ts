'use server';

import { z } from 'zod';
import { buildHref } from '@/components/ui/href';
import type { CampaignCostEstimate } from '@/lib/campaign/estimate';
import { MAX_CAMPAIGN_SCENARIOS } from '@/lib/campaign/settings';
import { buildRulesForControls } from '@/lib/fixes/choke-points';
import { createStarterPolicyRules } from '@/lib/fixes/starters';
import { policySuggestionOptionsSchema } from '@/lib/fixes/suggest';
import { POLICY_RULE_KIND_TITLES } from '@/lib/policy/describe';
import { policyFileFormat } from '@/lib/policy/file';
import type { PolicyRule } from '@/lib/policy/policy';
import {
  addRulesToPolicyYaml,
  formatPolicyYaml,
  parseUsablePolicyYaml,
  removeRuleFromPolicyYaml,
} from '@/lib/policy/text';
import { parseUserInput } from '@/lib/support/errors';
import { getCatalogue, loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { loadFindings } from '@/lib/workspace/findings/findings';
import {
  addRulesToSavedPolicy,
  buildPolicyOutline,
  getSavedPolicy,
  type PolicyOutline,
  removePolicy,
  savePolicy,
  suggestPolicyFromFindings,
} from '@/lib/workspace/fixes/policies';
import { controlProofCampaigns, startPolicyGapSearch } from '@/lib/workspace/fixes/proof-results';
import { type PreparedProof, prepareProof, proofSizeSchema, startProof } from '@/lib/workspace/fixes/proofs';
import { getRunnableTarget } from '@/lib/workspace/settings/isolation';
import type { Workspace } from '@/lib/workspace/workspace';
import {
  handleAndRefreshPage,
  handleServerRequest,
  parseTrimmedString,
  readUploadedFile,
  type ServerActionResult,
} from '../answer';
import { parseBudgetForm, readFormNumbers, readOptionalFormField } from '../form';

// Not trimmed, so that an error's line number matches the editor's.
const parsePolicySource = (value: unknown): string => parseUserInput(z.string(), value);

const buildEditorUrl = (catalogue: string, policy: string): string =>
  buildHref('/fixes/policies', { catalogue, policy });

export async function outlinePolicyAction(
  catalogue: string,
  draft: string,
): Promise<ServerActionResult<PolicyOutline>> {
  return handleServerRequest(async (workspace) =>
    buildPolicyOutline(
      workspace,
      await getCatalogue(workspace, parseTrimmedString(catalogue)),
      parseUsablePolicyYaml(parsePolicySource(draft)),
    ),
  );
}

const editSchema = z.union([
  z.object({ add: z.enum(Object.keys(POLICY_RULE_KIND_TITLES) as PolicyRule['kind'][]) }),
  z.object({ remove: z.string() }),
]);

/** Adds or removes a rule, and returns the new text. Nothing is saved. */
export async function editPolicyRulesAction(
  catalogue: string,
  draft: string,
  given: z.infer<typeof editSchema>,
): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const edit = parseUserInput(editSchema, given);
    if ('remove' in edit) return removeRuleFromPolicyYaml(parsePolicySource(draft), edit.remove);
    const { rules, labels } = createStarterPolicyRules(
      await loadCatalogueGraph(workspace, (await getCatalogue(workspace, parseTrimmedString(catalogue))).id),
      edit.add,
    );
    return addRulesToPolicyYaml(parsePolicySource(draft), rules, labels);
  });
}

/** Returns the file's text. Nothing is saved. */
export async function readUploadedPolicyAction(form: FormData): Promise<ServerActionResult<string>> {
  return handleServerRequest(async () => {
    const file = await readUploadedFile(form);
    policyFileFormat.read(file);
    return new TextDecoder().decode(file.bytes);
  });
}

const baseSchema = z.object({ name: z.string().optional(), revision: z.int().min(0) });

export async function savePolicyAction(
  catalogue: string,
  draft: string,
  base: z.infer<typeof baseSchema>,
): Promise<ServerActionResult<{ name: string; revision: number }>> {
  return handleAndRefreshPage(async (workspace) =>
    savePolicy(
      workspace,
      await getCatalogue(workspace, parseTrimmedString(catalogue)),
      parsePolicySource(draft),
      parseUserInput(baseSchema, base),
    ),
  );
}

/** This and `addControlsToPolicyAction` return the path of the policy's page. */
export async function suggestPolicyAction(form: FormData): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const preferences = parseUserInput(policySuggestionOptionsSchema, {
      name: form.get('name'),
      marks: form.has('marks'),
      removes: form.has('removes'),
    });
    const findings = await loadFindings(workspace, {
      catalogue: parseTrimmedString(form.get('catalogue')),
      campaign: readOptionalFormField(form, 'campaign'),
    });
    const { name } = await savePolicy(
      workspace,
      findings.version,
      formatPolicyYaml(await suggestPolicyFromFindings(workspace, findings, preferences)),
    );
    return buildHref('/fixes/policies', {
      catalogue: findings.version.catalogue,
      policy: name,
      campaign: findings.campaign,
    });
  });
}

export async function addControlsToPolicyAction(form: FormData): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const [version, name] = [
      await getCatalogue(workspace, parseTrimmedString(form.get('catalogue'))),
      parseTrimmedString(form.get('name')),
    ];
    await addRulesToSavedPolicy(
      workspace,
      version,
      name,
      buildRulesForControls(
        await loadCatalogueGraph(workspace, version.id),
        form.getAll('controls').map(parseTrimmedString),
      ),
    );
    return buildEditorUrl(version.catalogue, name);
  });
}

export async function deletePolicyAction(catalogue: string, name: string): Promise<ServerActionResult<void>> {
  return handleServerRequest((workspace) =>
    removePolicy(workspace, parseTrimmedString(catalogue), parseTrimmedString(name)),
  );
}

async function prepareFromForm(workspace: Workspace, form: FormData): Promise<PreparedProof> {
  const findings = await loadFindings(workspace, {
    catalogue: parseTrimmedString(form.get('catalogue')),
    campaign: readOptionalFormField(form, 'campaign'),
  });
  return prepareProof(workspace, {
    ...parseUserInput(proofSizeSchema, {
      ...readFormNumbers(form, 'heldOut', 'fresh', 'repeats'),
      budget: parseBudgetForm(form),
    }),
    source: findings,
    guard: await getSavedPolicy(workspace, findings.version, parseTrimmedString(form.get('policy'))),
    target: await getRunnableTarget(workspace, parseTrimmedString(form.get('target'))),
  });
}

export async function estimateProofCostAction(form: FormData): Promise<ServerActionResult<CampaignCostEstimate>> {
  return handleServerRequest(async (workspace) => (await prepareFromForm(workspace, form)).estimate);
}

/** Returns the path of the proof's page. */
export async function startProofAction(form: FormData): Promise<ServerActionResult<string>> {
  return handleServerRequest(
    async (workspace) => `/fixes/proofs/${await startProof(workspace, await prepareFromForm(workspace, form))}`,
  );
}

export async function controlProofCampaignsAction(
  id: string,
  command: 'pause' | 'resume' | 'cancel' | 'delete',
): Promise<ServerActionResult<void>> {
  return (command === 'delete' ? handleServerRequest : handleAndRefreshPage)((workspace) =>
    controlProofCampaigns(
      workspace,
      parseTrimmedString(id),
      parseUserInput(z.enum(['pause', 'resume', 'cancel', 'delete']), command),
    ),
  );
}

export async function startPolicyGapSearchAction(id: string, form: FormData): Promise<ServerActionResult<string>> {
  const countSchema = z.int('Give a whole number of scenarios.').min(1).max(MAX_CAMPAIGN_SCENARIOS);
  return handleAndRefreshPage((workspace) =>
    startPolicyGapSearch(
      workspace,
      parseTrimmedString(id),
      parseUserInput(countSchema, Number(form.get('count'))),
      parseBudgetForm(form),
    ),
  );
}
