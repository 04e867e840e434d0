import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { parentPort } from 'node:worker_threads';
import { createSeededRandom, type SeededRandom } from '../../support/random';

const RANDOM_RANGE = 2 ** 30;

let time = 0;
let random: SeededRandom = createSeededRandom('engine');

/** Sets the thread's clock and its source of randomness, so that the same jobs give the same answers on any day. */
export function resetThread(now: number, seed: string): void {
  time = now;
  random = createSeededRandom('engine', seed);
}

/**
 * Cuts this thread off from the network, and from real time and randomness. The clock moves by `tick` milliseconds
 * each time that it is read, so a loop that waits for it ends.
 */
export function isolateThread(tick: number): void {
  net.Socket.prototype.connect = net.Server.prototype.listen = () => {
    throw new Error('An engine has no network.');
  };
  globalThis.fetch = () => Promise.reject(new Error('An engine has no network.'));
  const now = (): number => {
    time += tick;
    return time;
  };
  globalThis.Date = new Proxy(Date, {
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [now()]),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  });
  performance.now = () => now() % RANDOM_RANGE;
  Math.random = () => random.int(0, RANDOM_RANGE - 1) / RANDOM_RANGE;
  const fill = <View extends ArrayBufferView | null>(view: View): View => {
    if (view) {
      const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
      bytes.set(bytes.map(() => random.int(0, 255)));
    }
    return view;
  };
  Object.assign(crypto, { randomFillSync: fill, randomBytes: (size: number) => fill(Buffer.alloc(size)) });
  Object.assign(globalThis.crypto, { getRandomValues: fill });
  syncBuiltinESMExports();
}

/** Answers each job from the pool. A job that throws ends the thread, and the pool starts another. */
export function serveEngineJobs<Job, Reply>(handle: (job: Job) => Promise<Reply>): void {
  parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await handle(job)));
  parentPort?.postMessage('ready');
}
