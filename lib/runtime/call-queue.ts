/**
 * Starts calls in order of arrival, each once the earlier ones have ended. With `maxHoldMs`, a call holds up later ones
 * only for so long after it arrived.
 */
export class CallQueue {
  private readonly unfinished = new Set<Promise<unknown>>();
  /** Resolves when no call holds the queue. */
  private allReleased: Promise<unknown> = Promise.resolve();
  /** The same, leaving out the overlapping calls at the queue's end. */
  private exclusiveReleased: Promise<unknown> = Promise.resolve();

  constructor(private readonly maxHoldMs?: number) {}

  /** Neighbours that `mayOverlap` do not wait for each other. */
  add<T>(work: () => Promise<T>, mayOverlap = false): Promise<T> {
    const turn = mayOverlap ? this.exclusiveReleased : this.allReleased;
    const result = turn.then(work);
    // The caller gets the error, and the next call still runs.
    const ended: Promise<unknown> = result.catch(() => {}).then(() => this.unfinished.delete(ended));
    this.unfinished.add(ended);
    const released = this.limitHold(ended);
    this.allReleased = this.allReleased.then(() => released);
    if (!mayOverlap) this.exclusiveReleased = this.allReleased;
    return result;
  }

  /** Resolves once every call that has arrived has ended. */
  async settle(): Promise<void> {
    await Promise.all(this.unfinished);
  }

  private limitHold(ended: Promise<unknown>): Promise<unknown> {
    if (this.maxHoldMs === undefined) return ended;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.maxHoldMs);
      void ended.then(() => resolve(clearTimeout(timer)));
    });
  }
}
