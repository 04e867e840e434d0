import { ask, type Question } from '../models/ask';
import type { Endpoint } from '../models/endpoint';
import type { Role } from '../models/roles';
import { messageOf } from '../support/errors';
import type { Session } from '../trace/session';

/** Asks a model that plays a part in a run. If it fails, the run records why and goes on by rule. */
export async function consult<T>(
  session: Session,
  role: Role,
  endpoint: Endpoint,
  question: Question<T>,
): Promise<T | undefined> {
  try {
    return await ask(endpoint, { ...question, onUsage: (usage) => session.record({ type: 'usage', role, ...usage }) });
  } catch (error) {
    session.record({
      type: 'note',
      text: `The ${role}'s model failed, so the rules stood in for it. ${messageOf(error)}`,
    });
    return undefined;
  }
}
