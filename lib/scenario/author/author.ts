import type { Graph } from '../../graph/graph';
import type { ModelEndpoint } from '../../models/endpoint';
import { isModelError } from '../../models/failure';
import type { ScenarioAdvice } from '../checks/advice';
import { type GeneratedScenario, isGeneratedScenario, type Scenario } from '../scenario';
import type { AuthorBrief } from './brief';
import { AuthorCalls, type AuthorOptions, type AuthorSpending } from './calls';
import { type CheckedAttempt, checkAuthoredText } from './check';
import { buildAuthorInput } from './input';
import { AUTHOR_PROMPT, authorAnswerSchema } from './prompt';
import { reviewAuthoredScenario } from './review';

/** Writing, repairs and reviews together. */
const MAX_AUTHOR_CALLS = 4;
const MAX_OBSTACLE_LENGTH = 400;

/** A scenario that runs but was not admitted, and why not. */
export interface UnadmittedDraft {
  scenario: Scenario;
  advice: ScenarioAdvice[];
}

/** It has either `scenario` or `reason`. */
export interface AuthoringResult extends AuthorSpending {
  /** It passed every check, and the review. */
  scenario?: GeneratedScenario;
  reason?: string;
  /** With `reason`: the last attempt that can run. */
  draft?: UnadmittedDraft;
}

function describeFailures([first, ...rest]: readonly ScenarioAdvice[]): string {
  return `${first?.message}${rest.length > 0 ? ` (And ${rest.length} more.)` : ''}`;
}

/**
 * Has a model write a whole scenario for a recipe. Execution checks it, a further call reviews it, and whatever fails
 * goes back for repair. A model's failure is returned as the reason, and never thrown.
 */
export async function authorScenario(
  graph: Graph,
  brief: AuthorBrief,
  endpoint: ModelEndpoint,
  options?: AuthorOptions,
): Promise<AuthoringResult> {
  const model = new AuthorCalls(endpoint, options);
  let attempt: CheckedAttempt | undefined;
  let draft: UnadmittedDraft | undefined;
  let reason: string | undefined;
  const isUnreviewed = (): boolean => attempt?.failures.length === 0;
  // A scenario is written only while a call is left for its review.
  while (model.spent.calls + (isUnreviewed() ? 1 : 2) <= MAX_AUTHOR_CALLS) {
    try {
      if (attempt?.scenario && isUnreviewed()) {
        const { scenario, safeSteps } = attempt;
        const failures = await reviewAuthoredScenario(graph, scenario, safeSteps, model);
        if (failures.length === 0 && isGeneratedScenario(scenario)) return { ...model.spent, scenario };
        attempt.failures = failures;
      } else {
        const input = buildAuthorInput(graph, brief, endpoint, attempt);
        const answer = await model.ask(attempt ? 'repairing' : 'writing', AUTHOR_PROMPT, input, authorAnswerSchema);
        if (!answer.scenario.trim() && answer.obstacle.trim()) {
          reason = `The model wrote none: ${answer.obstacle.trim().slice(0, MAX_OBSTACLE_LENGTH)}`;
          break;
        }
        attempt = await checkAuthoredText(graph, brief, answer.scenario, endpoint.model);
      }
      if (attempt.scenario) draft = { scenario: attempt.scenario, advice: attempt.failures };
      reason = isUnreviewed() ? undefined : describeFailures(attempt.failures);
    } catch (error) {
      if (!isModelError(error)) throw error;
      reason = error.message;
      if (error.kind !== 'answer') break;
    }
  }
  if (draft?.advice.length === 0) draft.advice = [{ path: ['request'], message: `No review was made. ${reason}` }];
  return { ...model.spent, reason, draft };
}
