import { randomInt, randomUUID } from 'node:crypto';
import { findAuthorContextFault } from '../../scenario/author/calls';
import { analystQuestionSchema, authorScenarioFromQuestion } from '../../scenario/author/question';
import { toSavedRecipe } from '../../scenario/saved-recipe';
import { addRecipeDraft } from '../../store/drafts';
import { getErrorMessage, InputError, parseUserInput } from '../../support/errors';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { loadRoleModels } from '../settings/roles';
import type { QuestionJob, QuestionProgress, Workspace } from '../workspace';

const MAX_SEED = 10_000;

/** Has the writer draft a scenario about one sentence, and returns the job's id at once. */
export async function startQuestionDraft(workspace: Workspace, key: string, sentence: string): Promise<string> {
  const question = parseUserInput(analystQuestionSchema, sentence);
  const { writer } = await loadRoleModels(workspace, ['writer']);
  if (!writer) throw new InputError('No model is the writer yet. Choose one on the Settings screen.');
  const tooSmall = findAuthorContextFault(writer);
  if (tooSmall) throw new InputError(tooSmall);
  const version = await getCatalogue(workspace, key);
  const graph = await loadCatalogueGraph(workspace, version.id);
  const [id, job]: [string, QuestionJob] = [
    randomUUID(),
    { progress: { stage: 'choosing' }, stopper: new AbortController() },
  ];
  const { progress, stopper } = job;
  workspace.questionJobs.set(id, job);

  const write = async (): Promise<string> => {
    const { draft, reason, ...written } = await authorScenarioFromQuestion(
      graph,
      { question, seed: randomInt(1, MAX_SEED) },
      writer,
      {
        signal: stopper.signal,
        onStage: (stage) => {
          progress.stage = stage;
        },
      },
    );
    const scenario = written.scenario ?? draft?.scenario;
    if (stopper.signal.aborted) throw new InputError('Writing was stopped.');
    if (!scenario) throw new InputError(`No scenario was written. ${reason}`);
    const recipe = { ...toSavedRecipe(scenario), note: question, scenario };
    return addRecipeDraft(workspace.database, version.catalogue, { recipe, objections: draft?.advice });
  };
  async function writeAndRecord(): Promise<void> {
    try {
      progress.draft = await write();
    } catch (error) {
      progress.error = getErrorMessage(error);
    }
  }
  // The analyst is waiting for it, so it does not queue behind runs.
  workspace.queue.add(writeAndRecord, { waits: true });
  return id;
}

export function getQuestionProgress({ questionJobs }: Workspace, id: string): QuestionProgress {
  const job = questionJobs.get(id);
  if (!job) throw new InputError('This draft was lost, as happens when HarmFlow restarts. Ask again.');
  return job.progress;
}

/** The call in hand is still answered, and nothing is stored. */
export const stopQuestionDraft = ({ questionJobs }: Workspace, id: string): void =>
  questionJobs.get(id)?.stopper.abort();
