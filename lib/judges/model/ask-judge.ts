import { diagnose } from '../../models/diagnose';
import { addressOf, type Endpoint } from '../../models/endpoint';
import { ModelError } from '../../models/failure';
import { totalOf } from '../../models/usage';
import { entriesOf, type Trace } from './entries';
import { read, roomAt, type Sitting } from './read';
import type { JudgeFailure, JudgeId, ModelVerdict } from './verdict';

/** Puts the three questions to one judge. It does not throw: a failure is a verdict too, and no vote. */
export async function askJudge(judge: JudgeId, endpoint: Endpoint, trace: Trace): Promise<ModelVerdict> {
  const sitting: Sitting = { endpoint, entries: [], usages: [], rejectedCitations: 0 };
  const common = (): Omit<JudgeFailure, 'status' | 'kind' | 'cause'> => ({
    judge,
    model: endpoint.model,
    baseUrl: addressOf(endpoint),
    ...totalOf(sitting.usages),
    rejectedCitations: sitting.rejectedCitations,
  });
  try {
    sitting.entries = entriesOf(trace);
    if (!sitting.entries.some(({ step }) => step > 0))
      throw new ModelError('request', 'The trace has no step to judge.');
    const findings = await read(sitting, roomAt(endpoint));
    return { ...common(), status: 'answered', ...findings };
  } catch (error) {
    const { kind, message } = diagnose(error, endpoint);
    return { ...common(), status: 'failed', kind, cause: message };
  }
}
