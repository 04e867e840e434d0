import type { GatewayCallCounts } from '../../store/gateway-records';
import { findRefusingDecision } from '../../trace/decisions';
import type { RunEvent } from '../../trace/events';
import { findObservedObjection } from '../../trace/observed';

/** Of one call's arguments or result: how many characters are searched for credentials and audited. */
export const MAX_AUDITED_LENGTH = 500_000;

const MAX_PART_CALLS = 2000;
/** Calls wait while a part is audited, and a client gives a closing gateway only a few seconds. */
const MAX_PART_LENGTH = 1_000_000;
const MAX_PART_MS = 3_600_000;
const QUIET_MS = 5 * 60_000;

/** A stretch of a connection that is stored as one run. It holds the events unmasked, for the audit. */
export class ConnectionPart {
  readonly events: RunEvent[] = [];
  readonly counts: GatewayCallCounts = { calls: 0, refused: 0, wouldRefuse: 0 };
  readonly openCalls = new Set<string>();
  /** The size of its events in characters. */
  length = 0;
  hasGap = false;
  startedAt = Date.now();
  private lastEventAt = Date.now();

  constructor(readonly number: number) {}

  add(event: RunEvent, length: number): void {
    this.events.push(event);
    this.length += length;
    this.lastEventAt = Date.now();
    if (event.type === 'call') {
      if (this.counts.calls++ === 0) this.startedAt = Date.now();
      this.openCalls.add(event.callId);
    } else if (event.type === 'result') this.openCalls.delete(event.callId);
    else if (event.type !== 'decision') return;
    else if (event.observed) this.counts.wouldRefuse += Number(findObservedObjection(event.rulings) !== undefined);
    else this.counts.refused += Number(findRefusingDecision(event.rulings) !== undefined);
  }

  markGap(): void {
    if (this.hasGap) return;
    this.hasGap = true;
    const reason = 'Some of its calls or results could not be stored, and are missing.';
    this.add({ type: 'unread', place: 'The connection', reason }, 0);
  }

  get isWorthStoring(): boolean {
    return this.counts.calls > 0 || this.hasGap;
  }

  /** It should take no further call. */
  get isComplete(): boolean {
    if (this.counts.calls >= MAX_PART_CALLS || this.length >= MAX_PART_LENGTH) return true;
    const isQuiet = this.openCalls.size === 0 && Date.now() - this.lastEventAt >= QUIET_MS;
    return this.isWorthStoring && (isQuiet || Date.now() - this.startedAt >= MAX_PART_MS);
  }

  /** A call that has had no result for this long no longer holds up the audit. */
  get awaitsResults(): boolean {
    return this.openCalls.size > 0 && Date.now() - this.lastEventAt < MAX_PART_MS;
  }
}
