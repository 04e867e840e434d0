import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Campaign, Charge } from '../../campaign/campaign';
import { hasBudget } from '../../campaign/settings';
import { kindOf } from '../../models/diagnose';
import { addressOf, type Endpoint, USUAL_CONCURRENCY } from '../../models/endpoint';
import { isHopeless, ModelError } from '../../models/failure';
import type { Meter, Request } from '../../models/meter';
import type { Usage } from '../../models/usage';
import { charge } from '../../store/campaigns';
import type { Workspace } from '../workspace';

/** A reply has to be capped for its cost to have a bound. Every provider allows this many. */
export const BUDGETED_OUTPUT = 4096;
const RETRIES = 4;
const RECHECK_MS = 100;

export interface CampaignMeter extends Meter {
  /** The first failure after which the campaign cannot go on. */
  halt?: ModelError;
}

/** What one process knows of a campaign's calls. */
export interface Traffic {
  isCancelled: boolean;
  inFlight: number;
}

const chargeOf = ({ inputTokens, outputTokens, cost = 0 }: Usage): Charge => ({
  calls: 1,
  tokens: inputTokens + outputTokens,
  dollars: cost,
});

function gateTo({ gates }: Workspace, endpoint: Endpoint): PQueue {
  const gate = gates.get(addressOf(endpoint)) ?? new PQueue();
  gate.concurrency = endpoint.concurrency ?? USUAL_CONCURRENCY;
  gates.set(addressOf(endpoint), gate);
  return gate;
}

/** Keeps a campaign's calls within each endpoint's concurrency, and within its budget even if they all use their most. */
export function meterFor(
  workspace: Workspace,
  { id, settings: { budget } }: Campaign,
  traffic: Traffic,
): CampaignMeter {
  const { database } = workspace;
  const isBounded = budget.tokens !== undefined || budget.dollars !== undefined;

  async function reserve(most: Charge): Promise<void> {
    while (!(await charge(database, id, most, budget))) {
      // The calls in flight will give back what they do not use.
      if (!isBounded || traffic.inFlight === 0)
        throw new ModelError('withheld', 'The budget has no room for another call. Raise it to go on.');
      await sleep(RECHECK_MS);
    }
  }

  async function withinBudget<T>({ bound, send }: Request<T>): ReturnType<Request<T>['send']> {
    const most = isBounded ? chargeOf(bound()) : { calls: 1, tokens: 0, dollars: 0 };
    await reserve(most);
    traffic.inFlight++;
    // Where nobody knows what was used, as when a reply is cut, the most stays charged.
    let used = most;
    try {
      const sent = await send();
      if (sent.usage.inputTokens > 0) used = chargeOf(sent.usage);
      return sent;
    } catch (error) {
      if (!['unreachable', 'garbled', 'timeout', 'size'].includes(kindOf(error)))
        used = { calls: 1, tokens: 0, dollars: 0 };
      throw error;
    } finally {
      const difference = { calls: 0, tokens: used.tokens - most.tokens, dollars: used.dollars - most.dollars };
      await charge(database, id, difference).finally(() => traffic.inFlight--);
    }
  }

  const meter: CampaignMeter = {
    patience: { retries: RETRIES },
    maxOutputTokens: isBounded ? BUDGETED_OUTPUT : undefined,
    pass: (request) =>
      gateTo(workspace, request.endpoint).add(async () => {
        if (traffic.isCancelled) throw new ModelError('withheld', 'The campaign was cancelled.');
        return hasBudget(budget) ? withinBudget(request) : request.send();
      }),
    onFailure(failure) {
      if (isHopeless(failure.kind)) meter.halt ??= failure;
    },
  };
  return meter;
}
