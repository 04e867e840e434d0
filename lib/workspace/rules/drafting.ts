import { randomUUID } from 'node:crypto';
import type { ModelEndpoint } from '../../models/endpoint';
import { computeDraftByteBudget, draftRulesWithModel } from '../../rules/draft/draft';
import { createRuleDraftReport, type RuleDraftReport } from '../../rules/draft/report';
import { type PolicySentence, splitPolicyIntoSentences } from '../../rules/draft/sentences';
import { maskCredentials } from '../../support/credentials';
import { getErrorMessage, InputError } from '../../support/errors';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { loadRoleModels } from '../settings/roles';
import { getModelTarget } from '../settings/targets';
import type { RuleDraftJob, Workspace } from '../workspace';

/** The model of that name, or else the analyst. */
export async function getRuleDraftModel(workspace: Workspace, name?: string): Promise<ModelEndpoint> {
  const endpoint = name
    ? await getModelTarget(workspace, name)
    : (await loadRoleModels(workspace, ['analyst'])).analyst;
  if (endpoint) return endpoint;
  throw new InputError(
    'No model is the analyst yet. Choose one on the Settings screen, or name one with --model, as in: --model qwen3 --base-url http://127.0.0.1:11434/v1',
  );
}

/** A system prompt may hold a key, which neither the model nor a rule needs. */
export const readPolicySentences = (text: string): PolicySentence[] => splitPolicyIntoSentences(maskCredentials(text));

/** Returns the job's id at once. It stores nothing: the page keeps the drafts until the analyst has decided on each. */
export async function startRuleDrafting(
  workspace: Workspace,
  key: string,
  model: string,
  text: string,
): Promise<string> {
  const graph = await loadCatalogueGraph(workspace, (await getCatalogue(workspace, key)).id);
  const [sentences, endpoint] = [readPolicySentences(text), await getRuleDraftModel(workspace, model)];
  computeDraftByteBudget(endpoint);
  const [id, report] = [randomUUID(), createRuleDraftReport(sentences.length)];
  const job: RuleDraftJob = { report, isRunning: true, stopper: new AbortController() };
  workspace.ruleDraftJobs.set(id, job);
  async function draft(): Promise<void> {
    await draftRulesWithModel({ graph, endpoint, sentences, report, signal: job.stopper.signal }).catch((error) =>
      report.faults.push(getErrorMessage(error)),
    );
    job.isRunning = false;
  }
  // The analyst is waiting for it, so it does not queue behind runs.
  workspace.queue.add(draft, { waits: true });
  return id;
}

export interface RuleDraftProgress {
  report: RuleDraftReport;
  isRunning: boolean;
}

export function getRuleDraftProgress({ ruleDraftJobs }: Workspace, id: string): RuleDraftProgress {
  const job = ruleDraftJobs.get(id);
  if (!job) throw new InputError('This drafting was lost, as happens when HarmFlow restarts. Start it again.');
  return { report: job.report, isRunning: job.isRunning };
}

/** The call in hand is still answered. */
export const stopRuleDrafting = ({ ruleDraftJobs }: Workspace, id: string): void =>
  ruleDraftJobs.get(id)?.stopper.abort();
