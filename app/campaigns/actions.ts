'use server';

import { z } from 'zod';
import type { Estimate } from '@/lib/campaign/estimate';
import { choicesSchema } from '@/lib/campaign/settings';
import { parseInput } from '@/lib/support/errors';
import type { Target } from '@/lib/target/target';
import {
  cancelCampaign,
  findCampaign,
  type Prepared,
  pauseCampaign,
  prepareCampaign,
  resumeCampaign,
  startCampaign,
} from '@/lib/workspace/campaigns/campaigns';
import { findCatalogue, graphOf } from '@/lib/workspace/catalogues/catalogues';
import { savedScenarios } from '@/lib/workspace/recipes/library';
import { resetLearning } from '@/lib/workspace/runs/learning';
import { readyTarget } from '@/lib/workspace/settings/isolation';
import type { Workspace } from '@/lib/workspace/workspace';
import { type Answer, answer, change, text } from '../answer';
import { budgetChangeIn, budgetIn, guardIn, numbersIn, optional } from '../form';

async function prepare(workspace: Workspace, form: FormData): Promise<Prepared & { versionId: string }> {
  const all = (name: string): string[] => parseInput(z.array(z.string()), form.getAll(name));
  const choices = parseInput(choicesSchema, {
    ...numbersIn(form, 'count', 'cycles', 'seed', 'repeats'),
    name: optional(form, 'name'),
    strategy: optional(form, 'strategy'),
    harms: all('harms'),
    factors: all('factors'),
    scope: { with: all('with'), without: all('without'), ...numbersIn(form, 'min', 'max') },
    budget: budgetIn(form),
  });
  const version = await findCatalogue(workspace, text(form.get('catalogue')));
  const targets: Target[] = [];
  for (const name of all('targets')) targets.push(await readyTarget(workspace, name));
  const set = optional(form, 'set');
  const scenarios = set ? await savedScenarios(workspace, version, (saved) => saved.set === set) : undefined;
  const graph = await graphOf(workspace, version.id);
  const guard = await guardIn(workspace, version, form);
  return {
    ...(await prepareCampaign(workspace, { graph, choices, targets, scenarios, guard })),
    versionId: version.id,
  };
}

export async function estimateAction(form: FormData): Promise<Answer<Estimate>> {
  return answer(async (workspace) => (await prepare(workspace, form)).estimate);
}

/** Answers with the campaign's page. */
export async function startCampaignAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const prepared = await prepare(workspace, form);
    return `/campaigns/${await startCampaign(workspace, prepared.versionId, prepared)}`;
  });
}

export async function pauseAction(id: string): Promise<Answer<void>> {
  return change((workspace) => pauseCampaign(workspace, text(id)));
}

export async function resumeAction(id: string, form?: FormData): Promise<Answer<void>> {
  return change((workspace) => resumeCampaign(workspace, text(id), form && budgetChangeIn(form)));
}

export async function cancelAction(id: string): Promise<Answer<void>> {
  return change((workspace) => cancelCampaign(workspace, text(id)));
}

export async function resetLearningAction(id: string, target: string): Promise<Answer<number>> {
  return change(async (workspace) =>
    resetLearning(workspace, (await findCampaign(workspace, text(id))).version.id, text(target)),
  );
}
