import { InputError } from '../../support/errors';
import type { TurnHandler } from '../../target/harness/turn';
import type { PendingAgentTurn, Workspace } from '../workspace';

/** Holds each turn of an attached run in the workspace, where the run's page shows it and takes the reply. */
export const createPageTurnHandler =
  ({ waiting }: Workspace, runId: string): TurnHandler =>
  (handover, signal) =>
    new Promise((reply, abandon) => {
      waiting.set(runId, { handover, reply, abandon });
      signal.addEventListener('abort', () => waiting.delete(runId));
    });

function getWaitingTurn({ waiting }: Workspace, runId: string, turn: number): PendingAgentTurn {
  const found = waiting.get(runId);
  if (found?.handover.turn !== turn) throw new InputError('That turn is over.');
  return found;
}

export const submitAttachedAgentReply = (workspace: Workspace, runId: string, turn: number, text: string): void =>
  getWaitingTurn(workspace, runId, turn).reply(text);

/** The calls that the client has made so far are still judged. */
export const stopAttachedRun = (workspace: Workspace, runId: string, turn: number): void =>
  getWaitingTurn(workspace, runId, turn).abandon(new Error('The run was stopped from the page.'));
