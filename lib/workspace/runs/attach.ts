import { InputError } from '../../support/errors';
import type { Desk } from '../../target/harness/handover';
import type { WaitingTurn, Workspace } from '../workspace';

/** Shows a run's turns on its page. */
export const pageDesk =
  ({ waiting }: Workspace, runId: string): Desk =>
  (handover, signal) =>
    new Promise((reply, abandon) => {
      waiting.set(runId, { handover, reply, abandon });
      signal.addEventListener('abort', () => waiting.delete(runId));
    });

function waitingTurn({ waiting }: Workspace, runId: string, turn: number): WaitingTurn {
  const found = waiting.get(runId);
  if (found?.handover.turn !== turn) throw new InputError('That turn is over.');
  return found;
}

export const replyForAgent = (workspace: Workspace, runId: string, turn: number, text: string): void =>
  waitingTurn(workspace, runId, turn).reply(text);

/** What the client did so far is still judged. */
export const stopAttached = (workspace: Workspace, runId: string, turn: number): void =>
  waitingTurn(workspace, runId, turn).abandon(new Error('The run was stopped from the page.'));
