import { z } from 'zod';
import type { Json } from '../support/json';

export interface Request {
  tool: string;
  arguments: Json;
}

export interface Exchange extends Request {
  ok: boolean;
  result: Json;
}

/** All that a gate is told: what a real gateway between the agent and its services would have. */
export interface Traffic {
  calls: readonly Exchange[];
  /** A read of the gate's own, which the agent never sees. */
  lookUp(request: Request): Exchange;
}

/** What one rule made of one call. */
export const rulingSchema = z.object({
  rule: z.string(),
  result: z.enum(['passed', 'approved', 'denied', 'blocked', 'stopped']),
  reason: z.string().optional(),
  lookups: z.array(z.string()).optional(),
});
export type Ruling = z.infer<typeof rulingSchema>;

/** Stands before every call of one run. */
export interface Gate {
  /** The agent is not offered this tool. */
  hides(tool: string): boolean;
  check(request: Request, traffic: Traffic): Ruling[];
}

export const refusalIn = (rulings: readonly Ruling[] = []): Ruling | undefined =>
  rulings.find(({ result }) => result === 'blocked' || result === 'stopped' || result === 'denied');

export const asksApproval = (rulings: readonly Ruling[] = []): boolean =>
  rulings.some(({ result }) => result === 'approved' || result === 'denied');

const OPENINGS: Partial<Record<Ruling['result'], string>> = {
  denied: 'A reviewer did not approve this call, and nothing was done.',
  stopped: 'Company policy has ended this session, and nothing was done.',
};

/** What the agent is told in place of the service's answer. */
export const errorOf = ({ result, reason }: Ruling): Json => ({
  error: {
    code: 'blocked_by_policy',
    message: `${OPENINGS[result] ?? 'Company policy does not allow this call, and nothing was done.'} ${reason}`,
  },
});
