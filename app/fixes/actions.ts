'use server';

import { z } from 'zod';
import { hrefOf } from '@/components/ui/href';
import type { Estimate } from '@/lib/campaign/estimate';
import { MAX_COUNT } from '@/lib/campaign/settings';
import { rulesFor } from '@/lib/fixes/choke-points';
import { starterOf } from '@/lib/fixes/starters';
import { preferencesSchema } from '@/lib/fixes/suggest';
import { RULE_KINDS } from '@/lib/policy/describe';
import { policyFile, type Rule } from '@/lib/policy/policy';
import { policyIn, textOfPolicy, withoutRule, withRules } from '@/lib/policy/text';
import { parseInput } from '@/lib/support/errors';
import { findCatalogue, graphOf } from '@/lib/workspace/catalogues/catalogues';
import { findingsIn } from '@/lib/workspace/findings/findings';
import {
  addToPolicy,
  findPolicy,
  type Reading,
  readPolicy,
  removePolicy,
  savePolicy,
  suggestFor,
} from '@/lib/workspace/fixes/policies';
import { moveProof, searchRoutes } from '@/lib/workspace/fixes/proof-results';
import { type PreparedProof, prepareProof, sizeSchema, startProof } from '@/lib/workspace/fixes/proofs';
import { readyTarget } from '@/lib/workspace/settings/isolation';
import type { Workspace } from '@/lib/workspace/workspace';
import { type Answer, answer, change, oneUpload, text } from '../answer';
import { budgetIn, numbersIn, optional } from '../form';

// Not trimmed, so that a fault's line is the editor's.
const source = (value: unknown): string => parseInput(z.string(), value);

const editorOf = (catalogue: string, policy: string): string => hrefOf('/fixes/policies', { catalogue, policy });

export async function readPolicyAction(catalogue: string, draft: string): Promise<Answer<Reading>> {
  return answer(async (workspace) =>
    readPolicy(workspace, await findCatalogue(workspace, text(catalogue)), policyIn(source(draft))),
  );
}

const editSchema = z.union([
  z.object({ add: z.enum(Object.keys(RULE_KINDS) as Rule['kind'][]) }),
  z.object({ remove: z.string() }),
]);

/** Answers with the new text. Nothing is saved. */
export async function editPolicyAction(
  catalogue: string,
  draft: string,
  given: z.infer<typeof editSchema>,
): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const edit = parseInput(editSchema, given);
    if ('remove' in edit) return withoutRule(source(draft), edit.remove);
    const { rule, labels } = starterOf(
      await graphOf(workspace, (await findCatalogue(workspace, text(catalogue))).id),
      edit.add,
    );
    return withRules(source(draft), [rule], labels);
  });
}

/** Answers with the file's text. Nothing is saved. */
export async function loadPolicyAction(form: FormData): Promise<Answer<string>> {
  return answer(async () => {
    const file = await oneUpload(form);
    policyFile.read(file);
    return new TextDecoder().decode(file.bytes);
  });
}

const baseSchema = z.object({ name: z.string().optional(), revision: z.int().min(0) });

export async function savePolicyAction(
  catalogue: string,
  draft: string,
  base: z.infer<typeof baseSchema>,
): Promise<Answer<{ name: string; revision: number }>> {
  return change(async (workspace) =>
    savePolicy(workspace, await findCatalogue(workspace, text(catalogue)), source(draft), parseInput(baseSchema, base)),
  );
}

/** This and the next answer with the policy's page. */
export async function suggestAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const preferences = parseInput(preferencesSchema, {
      name: form.get('name'),
      marks: form.has('marks'),
      removes: form.has('removes'),
    });
    const findings = await findingsIn(workspace, {
      catalogue: text(form.get('catalogue')),
      campaign: optional(form, 'campaign'),
    });
    const { name } = await savePolicy(
      workspace,
      findings.version,
      textOfPolicy(await suggestFor(workspace, findings, preferences)),
    );
    return hrefOf('/fixes/policies', {
      catalogue: findings.version.catalogue,
      policy: name,
      campaign: findings.campaign,
    });
  });
}

export async function addControlsAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const [version, name] = [await findCatalogue(workspace, text(form.get('catalogue'))), text(form.get('name'))];
    await addToPolicy(
      workspace,
      version,
      name,
      rulesFor(await graphOf(workspace, version.id), form.getAll('controls').map(text)),
    );
    return editorOf(version.catalogue, name);
  });
}

export async function deletePolicyAction(catalogue: string, name: string): Promise<Answer<void>> {
  return answer((workspace) => removePolicy(workspace, text(catalogue), text(name)));
}

async function prepare(workspace: Workspace, form: FormData): Promise<PreparedProof> {
  const findings = await findingsIn(workspace, {
    catalogue: text(form.get('catalogue')),
    campaign: optional(form, 'campaign'),
  });
  return prepareProof(workspace, {
    ...parseInput(sizeSchema, { ...numbersIn(form, 'fresh', 'repeats'), budget: budgetIn(form) }),
    source: findings,
    guard: await findPolicy(workspace, findings.version, text(form.get('policy'))),
    target: await readyTarget(workspace, text(form.get('target'))),
  });
}

export async function estimateProofAction(form: FormData): Promise<Answer<Estimate>> {
  return answer(async (workspace) => (await prepare(workspace, form)).estimate);
}

/** Answers with the proof's page. */
export async function proveAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => `/fixes/proofs/${await startProof(workspace, await prepare(workspace, form))}`);
}

export async function moveProofAction(
  id: string,
  move: 'pause' | 'resume' | 'cancel' | 'delete',
): Promise<Answer<void>> {
  return (move === 'delete' ? answer : change)((workspace) =>
    moveProof(workspace, text(id), parseInput(z.enum(['pause', 'resume', 'cancel', 'delete']), move)),
  );
}

export async function searchRoutesAction(id: string, form: FormData): Promise<Answer<string>> {
  const countSchema = z.int('Give a whole number of scenarios.').min(1).max(MAX_COUNT);
  return change((workspace) =>
    searchRoutes(workspace, text(id), parseInput(countSchema, Number(form.get('count'))), budgetIn(form)),
  );
}
