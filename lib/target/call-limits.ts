import { assertNestingWithinLimit } from '../catalog/document';
import { MAX_FILE_BYTES } from '../catalog/limits';
import { InputSizeBudget } from '../catalog/size-budget';
import type { RunSession } from '../runtime/session';
import { getErrorMessage } from '../support/errors';
import type { Json } from '../support/json';

export const MAX_CALLS_PER_RUN = 500;

/**
 * Limits the number and total size of one run's tool calls and results. Each check throws past a limit, which breaks
 * the run.
 */
export class ToolCallLimiter {
  private calls = 0;
  private readonly sent = new InputSizeBudget('The arguments of its calls come to', MAX_FILE_BYTES);
  /** A small call can read back a large record, again and again. */
  private readonly received = new InputSizeBudget('The results of its calls come to', MAX_FILE_BYTES);

  constructor(private readonly session: Pick<RunSession, 'record'>) {}

  checkCall(name: string, args: Json): void {
    if (this.calls++ >= MAX_CALLS_PER_RUN)
      throw new Error(`It was still calling tools after ${MAX_CALLS_PER_RUN} calls.`);
    try {
      assertNestingWithinLimit('The arguments of a call', args);
      this.sent.spendOn([name, args]);
    } catch (error) {
      // The call is never recorded and may have been harmful, so the run is marked as partly unread.
      this.session.record({ type: 'unread', place: 'The last call', reason: getErrorMessage(error) });
      throw error;
    }
  }

  checkResult(result: Json): void {
    this.received.spendOn(result);
  }
}
