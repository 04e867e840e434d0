'use server';

import { z } from 'zod';
import type { Estimate } from '@/lib/campaign/estimate';
import { parseInput } from '@/lib/support/errors';
import { type Prepared, startCampaign } from '@/lib/workspace/campaigns/campaigns';
import { accept, findFinding, prepareRerun } from '@/lib/workspace/findings/findings';
import { readyTarget } from '@/lib/workspace/settings/isolation';
import type { Workspace } from '@/lib/workspace/workspace';
import { type Answer, answer, change, text } from '../answer';
import { guardIn, numbersIn, optional } from '../form';

/** With no form, the finding is open again. */
export async function acceptAction(catalogue: string, fingerprint: string, form?: FormData): Promise<Answer<void>> {
  return change(async (workspace) => {
    await accept(workspace, text(fingerprint), form && Object.fromEntries(form), text(catalogue));
  });
}

const runsSchema = z.object({
  runs: z.int('Give a whole number of runs.').min(1).max(100, 'At most 100 runs.').optional(),
});

async function prepare(workspace: Workspace, form: FormData): Promise<Prepared & { versionId: string }> {
  const found = await findFinding(workspace, text(form.get('finding')), text(form.get('catalogue')));
  const prepared = await prepareRerun(workspace, found, {
    ...parseInput(runsSchema, numbersIn(form, 'runs')),
    target: await readyTarget(workspace, text(form.get('target'))),
    guard: await guardIn(workspace, found.version, form),
    change: optional(form, 'change'),
  });
  return { ...prepared, versionId: found.version.id };
}

export async function estimateRerunAction(form: FormData): Promise<Answer<Estimate>> {
  return answer(async (workspace) => (await prepare(workspace, form)).estimate);
}

/** Answers with the campaign's page. */
export async function rerunAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const prepared = await prepare(workspace, form);
    return `/campaigns/${await startCampaign(workspace, prepared.versionId, prepared)}`;
  });
}
