'use server';

import { z } from 'zod';
import type { CampaignCostEstimate } from '@/lib/campaign/estimate';
import { parseUserInput } from '@/lib/support/errors';
import { type PreparedCampaign, startCampaign } from '@/lib/workspace/campaigns/campaigns';
import { getFinding, prepareFindingRerun, setFindingAcceptance } from '@/lib/workspace/findings/findings';
import { getRunnableTarget } from '@/lib/workspace/settings/isolation';
import type { Workspace } from '@/lib/workspace/workspace';
import { handleAndRefreshPage, handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';
import { loadPolicyChosenInForm, readFormNumbers, readOptionalFormField } from '../form';

/** With no form, the finding is open again. */
export async function setFindingAcceptanceAction(
  catalogue: string,
  fingerprint: string,
  form?: FormData,
): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage(async (workspace) => {
    await setFindingAcceptance(
      workspace,
      parseTrimmedString(fingerprint),
      form && Object.fromEntries(form),
      parseTrimmedString(catalogue),
    );
  });
}

const runsSchema = z.object({
  runs: z.int('Give a whole number of runs.').min(1).max(100, 'At most 100 runs.').optional(),
});

async function prepareFromForm(
  workspace: Workspace,
  form: FormData,
): Promise<PreparedCampaign & { versionId: string }> {
  const found = await getFinding(
    workspace,
    parseTrimmedString(form.get('finding')),
    parseTrimmedString(form.get('catalogue')),
  );
  const prepared = await prepareFindingRerun(workspace, found, {
    ...parseUserInput(runsSchema, readFormNumbers(form, 'runs')),
    target: await getRunnableTarget(workspace, parseTrimmedString(form.get('target'))),
    guard: await loadPolicyChosenInForm(workspace, found.version, form),
    change: readOptionalFormField(form, 'change'),
  });
  return { ...prepared, versionId: found.version.id };
}

export async function estimateRerunCostAction(form: FormData): Promise<ServerActionResult<CampaignCostEstimate>> {
  return handleServerRequest(async (workspace) => (await prepareFromForm(workspace, form)).estimate);
}

/** Returns the path of the campaign's page. */
export async function rerunFindingAction(form: FormData): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const prepared = await prepareFromForm(workspace, form);
    return `/campaigns/${await startCampaign(workspace, prepared.versionId, prepared)}`;
  });
}
