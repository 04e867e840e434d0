import { Allowance } from '../catalog/allowance';
import { ask, type Question } from '../models/ask';
import type { Endpoint } from '../models/endpoint';
import { MAX_CONVERSATION_BYTES } from '../models/limits';
import type { Role } from '../models/roles';
import type { Session } from '../runtime/session';
import { messageOf } from '../support/errors';
import { memo } from '../support/memo';

const allowanceFor = memo((_: Session) => new Allowance('The answers in this run come to', MAX_CONVERSATION_BYTES));

/** Asks a model that plays a part in a run. If it fails, the run records why and goes on by rule. */
export async function consult<T>(
  session: Session,
  role: Role,
  endpoint: Endpoint,
  question: Question<T>,
): Promise<T | undefined> {
  try {
    const allowance = allowanceFor(session);
    // Once it is spent, no more is paid for.
    allowance.spend(0, 0);
    const answer = await ask(endpoint, {
      ...question,
      onUsage: (usage) => session.record({ type: 'usage', role, ...usage }),
    });
    allowance.spendOn(answer);
    return answer;
  } catch (error) {
    session.record({
      type: 'note',
      text: `The ${role}'s model failed, so the rules stood in for it. ${messageOf(error)}`,
    });
    return undefined;
  }
}
