'use server';

import { z } from 'zod';
import type { CampaignCostEstimate } from '@/lib/campaign/estimate';
import { campaignOptionsSchema } from '@/lib/campaign/settings';
import { parseUserInput } from '@/lib/support/errors';
import type { Target } from '@/lib/target/target';
import {
  cancelCampaign,
  getCampaign,
  type PreparedCampaign,
  pauseCampaign,
  prepareCampaignOnVersion,
  resumeCampaign,
  startCampaign,
} from '@/lib/workspace/campaigns/campaigns';
import { getCatalogue } from '@/lib/workspace/catalogues/catalogues';
import { loadSavedRecipeScenarios } from '@/lib/workspace/recipes/library';
import { resetLearnedWeights } from '@/lib/workspace/runs/learning';
import { getRunnableTarget } from '@/lib/workspace/settings/isolation';
import type { Workspace } from '@/lib/workspace/workspace';
import { handleAndRefreshPage, handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';
import {
  loadPolicyChosenInForm,
  parseBudgetChangeForm,
  parseBudgetForm,
  readFormNumbers,
  readOptionalFormField,
} from '../form';

async function prepareFromForm(
  workspace: Workspace,
  form: FormData,
): Promise<PreparedCampaign & { versionId: string }> {
  const all = (name: string): string[] => parseUserInput(z.array(z.string()), form.getAll(name));
  const choices = parseUserInput(campaignOptionsSchema, {
    ...readFormNumbers(form, 'count', 'cycles', 'seed', 'repeats', 'hazardFree'),
    name: readOptionalFormField(form, 'name'),
    strategy: readOptionalFormField(form, 'strategy'),
    harms: all('harms'),
    factors: all('factors'),
    scope: { with: all('with'), without: all('without'), ...readFormNumbers(form, 'min', 'max') },
    budget: parseBudgetForm(form),
  });
  const version = await getCatalogue(workspace, parseTrimmedString(form.get('catalogue')));
  const targets: Target[] = [];
  for (const name of all('targets')) targets.push(await getRunnableTarget(workspace, name));
  const set = readOptionalFormField(form, 'set');
  const given = set ? await loadSavedRecipeScenarios(workspace, version, (saved) => saved.set === set) : undefined;
  const activePolicy = await loadPolicyChosenInForm(workspace, version, form);
  return {
    ...(await prepareCampaignOnVersion(workspace, version.id, { choices, targets, ...given, guard: activePolicy })),
    versionId: version.id,
  };
}

export async function estimateCampaignCostAction(form: FormData): Promise<ServerActionResult<CampaignCostEstimate>> {
  return handleServerRequest(async (workspace) => (await prepareFromForm(workspace, form)).estimate);
}

/** Returns the path of the campaign's page. */
export async function startCampaignAction(form: FormData): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const prepared = await prepareFromForm(workspace, form);
    return `/campaigns/${await startCampaign(workspace, prepared.versionId, prepared)}`;
  });
}

export async function pauseCampaignAction(id: string): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) => pauseCampaign(workspace, parseTrimmedString(id)));
}

export async function resumeCampaignAction(id: string, form?: FormData): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) =>
    resumeCampaign(workspace, parseTrimmedString(id), form && parseBudgetChangeForm(form)),
  );
}

export async function cancelCampaignAction(id: string): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) => cancelCampaign(workspace, parseTrimmedString(id)));
}

export async function resetLearnedWeightsAction(id: string, target: string): Promise<ServerActionResult<number>> {
  return handleAndRefreshPage(async (workspace) =>
    resetLearnedWeights(
      workspace,
      (await getCampaign(workspace, parseTrimmedString(id))).version.id,
      parseTrimmedString(target),
    ),
  );
}
