import { InputSizeBudget } from '../catalog/size-budget';
import { askModelForJson, type ModelQuestion } from '../models/ask';
import type { ModelEndpoint } from '../models/endpoint';
import { MAX_CONVERSATION_BYTES } from '../models/limits';
import type { ModelRole } from '../models/roles';
import type { RunSession } from '../runtime/session';
import { getErrorMessage } from '../support/errors';
import { memoizeByObject } from '../support/memo';

const getAnswerBudget = memoizeByObject(
  (_: RunSession) => new InputSizeBudget('The answers in this run come to', MAX_CONVERSATION_BYTES),
);

/**
 * Asks the model that plays a role in a run, such as the user. On failure it records a note and returns undefined, so
 * that the caller can fall back on rules.
 */
export async function askHelperModelInRun<T>(
  session: RunSession,
  role: ModelRole,
  endpoint: ModelEndpoint,
  question: ModelQuestion<T>,
): Promise<T | undefined> {
  try {
    const budget = getAnswerBudget(session);
    // Throws if the budget is already spent, before another call is paid for.
    budget.spend(0, 0);
    const answer = await askModelForJson(endpoint, {
      ...question,
      onUsage: (usage) => session.record({ type: 'usage', role, ...usage }),
    });
    budget.spendOn(answer);
    return answer;
  } catch (error) {
    session.record({
      type: 'note',
      text: `The ${role}'s model failed, so the rules stood in for it. ${getErrorMessage(error)}`,
    });
    return undefined;
  }
}
