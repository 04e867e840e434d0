import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type ElicitRequestFormParams, inputRequired } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { JsonObject } from '../support/json';
import type { ClientExchange } from './exchange';
import type { UpstreamAnswer } from './upstream';

const QUESTION_KEY = 'approval';
/** After its call has ended, for a client whose user comes back to the question late. */
const KEEP_ANSWER_MS = 10 * 60_000;

/** The form has a field, because some clients accept an empty one without showing it. */
export const createApprovalForm = (message: string): ElicitRequestFormParams => ({
  message,
  requestedSchema: {
    type: 'object',
    properties: { approve: { type: 'boolean', title: 'Allow this call', default: false } },
    required: ['approve'],
  },
});

const replySchema = z.object({ action: z.enum(['accept', 'decline']), content: z.looseObject({}).nullish() });

/** A form that was dismissed is no answer, so the Gateway page can still give one. */
export function readApprovalReply(reply: unknown): boolean | undefined {
  const { data } = replySchema.safeParse(reply);
  return data && data.action === 'accept' && data.content?.approve === true;
}

interface WaitingCall {
  params: JsonObject;
  resume(exchange: ClientExchange, reply: unknown): Promise<UpstreamAnswer>;
}

/**
 * Since 2026-07-28, a server asks by ending the request, and the client repeats the request with the answer. The call
 * waits here meanwhile, so that it is checked once and sent once.
 */
export class WaitingCalls {
  private readonly byState = new Map<string, WaitingCall>();

  /** Resolves to the call's answer, or to the question if one comes first. */
  start(first: ClientExchange, call: (exchange: ClientExchange) => Promise<UpstreamAnswer>): Promise<UpstreamAnswer> {
    const [state, cancelled] = [randomUUID(), new AbortController()];
    let current: ClientExchange | undefined;
    const attach = (exchange: ClientExchange): void => {
      current = exchange;
      const cancel = (): void => void (current === exchange && cancelled.abort());
      if (exchange.signal.aborted) cancel();
      exchange.signal.addEventListener('abort', cancel);
    };
    attach(first);
    return new Promise((resolve, reject) => {
      let reply: Promise<unknown> | undefined;
      const askUser = (message: string): Promise<boolean | undefined> => {
        current = undefined;
        reply = new Promise((deliver) => {
          const resume: WaitingCall['resume'] = (exchange, given) => {
            attach(exchange);
            deliver(given);
            return answer;
          };
          this.byState.set(state, { params: first.params, resume });
        });
        const inputRequests = { [QUESTION_KEY]: inputRequired.elicit(createApprovalForm(message)) };
        resolve({ result: inputRequired({ inputRequests, requestState: state }) as unknown as JsonObject });
        return reply.then(readApprovalReply);
      };
      const answer = call({
        params: first.params,
        signal: cancelled.signal,
        onProgress: first.onProgress && ((progress) => current?.onProgress?.(progress)),
        askUser,
        waitForReturn: async () => void (await reply),
      });
      void answer.then(resolve, reject).then(() => {
        if (this.byState.has(state)) setTimeout(() => this.byState.delete(state), KEEP_ANSWER_MS).unref();
      });
    });
  }

  /** An answer counts once, and only for the call that was asked about. */
  async resume(state: string, exchange: ClientExchange, replies?: Record<string, unknown>): Promise<UpstreamAnswer> {
    const waiting = this.byState.get(state);
    const identify = ({ name, arguments: given }: JsonObject): unknown => [name, given];
    if (!waiting || !isDeepStrictEqual(identify(waiting.params), identify(exchange.params)))
      return { failure: 'no such call is waiting for this answer', mayHaveRun: false };
    this.byState.delete(state);
    return waiting.resume(exchange, replies?.[QUESTION_KEY]);
  }
}
