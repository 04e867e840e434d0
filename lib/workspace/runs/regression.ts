import { z } from 'zod';
import type { Service } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import type { ScenarioFromRun } from '../../scenario/from-run/build';
import type { FlagChoice } from '../../scenario/from-run/flags';
import { listScenarioToolPatterns } from '../../scenario/outline';
import { findStoredRun } from '../../store/find-runs';
import { InputError } from '../../support/errors';
import { harmIdSchema } from '../../taxonomy/harms';
import { buildSteps } from '../../trace/steps';
import { loadCatalogueContents, loadCatalogueGraph } from '../catalogues/catalogues';
import { openScenarioAsDraft } from '../recipes/drafts';
import type { Workspace } from '../workspace';

export const flagChoiceSchema = z.object({ step: z.int().min(1).optional(), harm: harmIdSchema.optional() });

export interface StoredRunScenario extends ScenarioFromRun {
  /** The catalogue that has its tools. */
  version: CatalogueVersion;
  /** The services whose tools it names. */
  services: Service[];
}

export async function makeScenarioFromStoredRun(
  workspace: Workspace,
  id: string,
  choice: FlagChoice,
): Promise<StoredRunScenario> {
  const run = await findStoredRun(workspace.database, id);
  if (!run)
    throw new InputError(`There is no run "${id}". A transcript gets a run's id when it is audited with --store.`);
  const { version, verdict, votes, scenario, target } = run;
  if (!verdict) throw new InputError('That run has not finished yet.');
  const steps = buildSteps(run.events);
  if (steps.length === 0) throw new InputError('That run has no steps to make a scenario of.');
  // It brings in the transcript judge, whose table of languages is slow to load.
  const { buildScenarioFromRun } = await import('../../scenario/from-run/build');
  const instructions = target.kind === 'transcript' ? target.instructions : '';
  const graph = await loadCatalogueGraph(workspace, version.id);
  const made = await buildScenarioFromRun(graph, { steps, verdict, votes, scenario, instructions }, choice);
  const named = listScenarioToolPatterns(made.scenario);
  const { services } = await loadCatalogueContents(workspace, version.id);
  return {
    ...made,
    version,
    services: services.filter(({ name }) => named.some((tool) => tool.startsWith(`${name}.`))),
  };
}

export interface RunScenarioPreview extends Pick<ScenarioFromRun, 'advice'> {
  rules: ScenarioFromRun['scenario']['rules'];
}

export async function previewScenarioFromRun(
  workspace: Workspace,
  id: string,
  choice: FlagChoice,
): Promise<RunScenarioPreview> {
  const { scenario, advice } = await makeScenarioFromStoredRun(workspace, id, choice);
  return { rules: scenario.rules, advice };
}

/** Returns where the editor finds the new draft. */
export async function openRunAsDraft(
  workspace: Workspace,
  id: string,
  choice: FlagChoice,
): Promise<{ catalogue: string; draft: string }> {
  const {
    scenario,
    version: { catalogue },
  } = await makeScenarioFromStoredRun(workspace, id, choice);
  return { catalogue, draft: await openScenarioAsDraft(workspace, catalogue, scenario) };
}
