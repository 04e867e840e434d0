/** Calls that have no result yet, in order. Each is filed under a few keys, so that finding one needs no search. */
export class PendingCallQueue<Call> {
  private readonly queues = new Map<string, { calls: Call[]; next: number }>();
  /** By call, its place in the order. One that was removed stays in its queues until it is reached. */
  private readonly places = new Map<Call, number>();
  private count = 0;

  add(call: Call, ...keys: string[]): void {
    this.places.set(call, this.count++);
    for (const key of keys) {
      const queue = this.queues.get(key) ?? { calls: [], next: 0 };
      this.queues.set(key, queue);
      queue.calls.push(call);
    }
  }

  /** The earliest under any of the keys. */
  first(...keys: string[]): Call | undefined {
    const getPosition = (call: Call): number => this.places.get(call) ?? 0;
    return keys.flatMap((key) => this.head(key) ?? []).sort((a, b) => getPosition(a) - getPosition(b))[0];
  }

  remove(call: Call): void {
    this.places.delete(call);
  }

  clear(key: string): void {
    for (const call of this.queues.get(key)?.calls ?? []) this.remove(call);
    this.queues.delete(key);
  }

  private head(key: string): Call | undefined {
    const queue = this.queues.get(key);
    for (; queue && queue.next < queue.calls.length; queue.next++) {
      const call = queue.calls[queue.next];
      if (call && this.places.has(call)) return call;
    }
    return undefined;
  }
}
