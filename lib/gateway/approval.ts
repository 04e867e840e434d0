import { maskCredentials } from '../support/credentials';
import { assertDefined } from '../support/errors';
import type { TranscriptMask } from '../trace/mask';
import type { ClientExchange } from './exchange';
import type { ApprovalQuestion, ConnectionRecorder } from './ports';

export type ApprovalAnswer = 'approved' | 'denied' | 'late' | 'cancelled' | 'unreachable' | 'stopped';

const MAX_SHOWN_VALUE_LENGTH = 2000;

/** What the agent is told of a refusal that no person gave. */
export const UNANSWERED_MESSAGES: Partial<Record<ApprovalAnswer, string>> = {
  late: 'Nobody answered in time. Ask the user to watch for the question, and then call again.',
  cancelled: 'The call was cancelled before anybody answered.',
  unreachable: 'There was no way to ask a person.',
  stopped: 'The policy ended the session while the call waited.',
};

/** The agent wrote this text, and must not be able to lay out or hide a part of the question with it. */
const escapeInvisible = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);

/** Each argument has a line, and is cut on its own, so that a long one cannot push another out of sight. */
export function formatApprovalQuestion({ call, objections }: Omit<ApprovalQuestion, 'expiresAt'>): string {
  const formatLine = (text: string): string => {
    const masked = escapeInvisible(maskCredentials(text));
    const hidden = masked.length - MAX_SHOWN_VALUE_LENGTH;
    return hidden > 0 ? `${masked.slice(0, MAX_SHOWN_VALUE_LENGTH)}… (${hidden} more characters)` : masked;
  };
  const entries = Object.entries(call.arguments ?? {});
  return [
    formatLine(`HarmFlow: may the agent call ${call.tool}?`),
    ...objections.map(({ rule, reason }) => formatLine(`${rule}: ${reason}`)),
    '',
    ...entries.map(([name, value]) => formatLine(`${JSON.stringify(name)}: ${JSON.stringify(value)}`)),
  ].join('\n');
}

/** A secret that was read earlier may stand bare in the call, where nothing but the connection's mask knows it. */
const maskApprovalQuestion = (
  { call, objections }: Omit<ApprovalQuestion, 'expiresAt'>,
  mask: TranscriptMask,
): Omit<ApprovalQuestion, 'expiresAt'> => ({
  call: assertDefined(
    mask.events([{ type: 'call', callId: '', ...call }]).find((event) => event.type === 'call'),
    'the call',
  ),
  objections: objections.map(({ rule, reason }) => ({ rule, reason: mask.text(reason) })),
});

/** Asks in the client and on the Gateway page at once. The first answer wins, and the other question is withdrawn. */
export async function askPerson(
  question: Omit<ApprovalQuestion, 'expiresAt'>,
  exchange: ClientExchange,
  recorder: ConnectionRecorder,
  timeoutMs: number,
): Promise<ApprovalAnswer> {
  if (exchange.signal.aborted) return 'cancelled';
  const over = new AbortController();
  const ended = new Promise<ApprovalAnswer>((resolve) => {
    const timer = setTimeout(resolve, timeoutMs, 'late');
    over.signal.addEventListener('abort', () => clearTimeout(timer));
    exchange.signal.addEventListener('abort', () => resolve('cancelled'), { signal: over.signal });
  });
  const withdraw = new AbortController();
  const asked = [
    exchange.askUser?.(formatApprovalQuestion(maskApprovalQuestion(question, recorder.getMask())), withdraw.signal),
    recorder.ask({ ...question, expiresAt: Date.now() + timeoutMs }, withdraw.signal),
  ];
  const answers = asked.map(async (pending): Promise<ApprovalAnswer> => {
    const answer = await pending;
    if (answer === undefined) throw new Error('No answer');
    return answer ? 'approved' : 'denied';
  });
  try {
    const answer = await Promise.race([ended, Promise.any(answers).catch(() => 'unreachable' as const)]);
    withdraw.abort();
    // A call is not sent for a client that has gone.
    return (answer === 'approved' && (await Promise.race([ended, exchange.waitForReturn?.()]))) || answer;
  } finally {
    over.abort();
  }
}
