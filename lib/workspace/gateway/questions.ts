import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isEqual } from 'es-toolkit';
import type { ApprovalQuestion } from '../../gateway/ports';
import {
  addGatewayQuestion,
  findGatewayQuestionState,
  findWaitingGatewayQuestions,
  type GatewayQuestion,
  type GatewayQuestionContent,
  type GatewayQuestionState,
  settleGatewayQuestion,
} from '../../store/gateway-questions';
import { assertDefined, getErrorMessage, InputError } from '../../support/errors';
import type { RunEvent } from '../../trace/events';
import type { GrowingCredentialMask } from '../../trace/growing-mask';
import { shortenEvent, shortenJson } from '../../trace/shorten';
import { loadLiveProcesses } from '../processes/presence';
import type { Workspace } from '../workspace';
import { MAX_AUDITED_LENGTH } from './part';

const POLL_MS = 250;
const MAX_SHOWN_LENGTH = 200_000;

export function maskQuestion(
  { call, objections }: ApprovalQuestion,
  credentials: GrowingCredentialMask,
): Pick<GatewayQuestionContent, 'tool' | 'arguments' | 'isCut' | 'hasMaskedValues' | 'objections'> {
  const read = shortenEvent({ type: 'call', callId: '', ...call }, MAX_AUDITED_LENGTH);
  credentials.learn([read.value, ...objections.map(({ reason }): RunEvent => ({ type: 'note', text: reason }))]);
  const mask = credentials.current;
  const masked = assertDefined(
    mask.events([read.value]).find((event) => event.type === 'call'),
    'the call',
  );
  const shown = shortenJson(masked.arguments, MAX_SHOWN_LENGTH);
  return {
    tool: masked.tool,
    arguments: shown.value,
    isCut: read.isCut || shown.isCut,
    hasMaskedValues: !isEqual(masked, read.value),
    objections: objections.map(({ rule, reason }) => ({ rule, reason: mask.text(reason) })),
  };
}

/** Stores the question and waits for its answer. It outlasts a failing database, and gives nothing once time is up. */
export async function askOnPage(
  { database, self }: Workspace,
  content: GatewayQuestionContent & { expiresAt: number },
  signal: AbortSignal,
  onProblem: (message: string) => void,
): Promise<boolean | undefined> {
  const question = { ...content, id: randomUUID(), process: self.id };
  let [isStored, isReported] = [false, false];
  const toAnswer = (state?: GatewayQuestionState): boolean | undefined =>
    state === 'approved' || state === 'refused' ? state === 'approved' : undefined;
  while (!signal.aborted && Date.now() < question.expiresAt) {
    try {
      if (!isStored) await addGatewayQuestion(database, question);
      isStored = true;
      const state = await findGatewayQuestionState(database, question.id);
      if (state !== 'waiting') return toAnswer(state);
    } catch (error) {
      if (!isReported) onProblem(`A question could not be put on the Gateway page: ${getErrorMessage(error)}`);
      isReported = true;
    }
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
  try {
    if (!isStored || (await settleGatewayQuestion(database, question.id, 'withdrawn'))) return undefined;
    // An answer given in time, since the last look, stands. A call that was cancelled must not go ahead, though.
    return signal.aborted ? undefined : toAnswer(await findGatewayQuestionState(database, question.id));
  } catch {
    return undefined;
  }
}

/** Without those of a gateway that has died. */
export async function loadWaitingQuestions({ database, self }: Workspace): Promise<GatewayQuestion[]> {
  const waiting = await findWaitingGatewayQuestions(database);
  const living = waiting.length > 0 ? await loadLiveProcesses(database, self) : [];
  return waiting.filter(({ process }) => living.some(({ id }) => id === process));
}

const TOO_LATE_MESSAGES: Record<GatewayQuestionState, string> = {
  approved: 'This call has already been approved.',
  refused: 'This call has already been refused.',
  withdrawn: 'The gateway no longer waits for this answer.',
  waiting: 'The time for this answer has run out, or its gateway has stopped. The call was not made.',
};

/** Throws if the question has expired or has been answered. */
export async function answerGatewayQuestion(workspace: Workspace, id: string, isApproved: boolean): Promise<void> {
  const { database } = workspace;
  const isWaiting = (await loadWaitingQuestions(workspace)).some((question) => question.id === id);
  if (isWaiting && (await settleGatewayQuestion(database, id, isApproved ? 'approved' : 'refused'))) return;
  throw new InputError(TOO_LATE_MESSAGES[(await findGatewayQuestionState(database, id)) ?? 'withdrawn']);
}
