import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../support/errors';

export interface Loop {
  /** Has it go round again now, or as soon as the round in hand is over. */
  wake(): void;
  stop(): Promise<void>;
}

/** Does a round every so often, never two at once. A round that fails is reported once, and tried again. */
export function startLoop(round: () => Promise<void>, everyMs: number): Loop {
  let [alarm, isStopped, reported] = [new AbortController(), false, ''];
  async function go(): Promise<void> {
    while (!isStopped) {
      alarm = new AbortController();
      const fault = await round().then(() => '', messageOf);
      if (fault && fault !== reported) console.error(`Background work failed, and will be tried again: ${fault}`);
      reported = fault;
      await sleep(everyMs, undefined, { signal: alarm.signal }).catch(() => {});
    }
  }
  const going = go();
  return {
    wake: () => alarm.abort(),
    stop() {
      isStopped = true;
      alarm.abort();
      return going;
    },
  };
}
