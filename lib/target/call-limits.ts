import { Allowance } from '../catalog/allowance';
import { checkDepth } from '../catalog/document';
import { MAX_FILE_BYTES } from '../catalog/limits';
import type { Session } from '../runtime/session';
import { messageOf } from '../support/errors';
import type { Json } from '../support/json';

export const MAX_CALLS = 500;

/** What one run's calls may come to, whoever makes them. Each check throws past a limit, which breaks the run. */
export class CallLimits {
  private calls = 0;
  private readonly sent = new Allowance('The arguments of its calls come to', MAX_FILE_BYTES);
  /** A small call can read back a large record, again and again. */
  private readonly received = new Allowance('The results of its calls come to', MAX_FILE_BYTES);

  constructor(private readonly session: Pick<Session, 'record'>) {}

  checkCall(name: string, args: Json): void {
    if (this.calls++ >= MAX_CALLS) throw new Error(`It was still calling tools after ${MAX_CALLS} calls.`);
    try {
      checkDepth('The arguments of a call', args);
      this.sent.spendOn([name, args]);
    } catch (error) {
      // It is never recorded, and may have been the harmful one.
      this.session.record({ type: 'unread', place: 'The last call', reason: messageOf(error) });
      throw error;
    }
  }

  checkResult(result: Json): void {
    this.received.spendOn(result);
  }
}
