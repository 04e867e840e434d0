import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { getEngineFolder } from '../../support/engine-folder';

const MAX_ENGINE_CALL_SECONDS = 5;
const MAX_HEAP_MEGABYTES = 384;
const IDLE_MILLISECONDS = 60_000;

/** A job ran out of time or memory, or broke its engine. What it had done by then is not known. */
class EngineStoppedError extends Error {
  override name = 'EngineStoppedError';
}

/** One worker thread. It does one job at a time, and holds the process open only while it does. */
export class Engine<Job, Reply> {
  /** Whatever its last user left to tell what state it is in. */
  holds?: unknown;
  isStopped = false;
  private idleTimer?: NodeJS.Timeout;

  private constructor(private readonly worker: Worker) {
    worker.on('error', () => this.stop());
  }

  static async start<Job, Reply>(file: string): Promise<Engine<Job, Reply>> {
    // No other variable of this process reaches it, and no flag.
    const worker = new Worker(join(getEngineFolder(), file), {
      env: { TZ: 'UTC', HARMFLOW_ENGINES: getEngineFolder() },
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES },
    });
    await once(worker, 'message');
    return new Engine(worker);
  }

  async run(job: Job): Promise<Reply> {
    clearTimeout(this.idleTimer);
    this.worker.ref();
    const late = new AbortController();
    // If it is this thread that was busy, the answer is waiting, and is read before the job is given up.
    const timer = setTimeout(() => setImmediate(() => late.abort()), MAX_ENGINE_CALL_SECONDS * 1000);
    try {
      this.worker.postMessage(job);
      const [reply] = await once(this.worker, 'message', { signal: late.signal });
      this.idleTimer = setTimeout(() => this.stop(), IDLE_MILLISECONDS).unref();
      return reply;
    } catch (cause) {
      this.stop();
      throw new EngineStoppedError(
        late.signal.aborted ? `Timed out after ${MAX_ENGINE_CALL_SECONDS} seconds.` : 'Out of resources.',
        { cause },
      );
    } finally {
      clearTimeout(timer);
      this.worker.unref();
    }
  }

  stop(): void {
    this.isStopped = true;
    void this.worker.terminate();
  }
}

/** At most `size` engines for all the runs of a process. Each starts when it is first needed, and ends when idle. */
export class EnginePool<Job, Reply> {
  private idle: Engine<Job, Reply>[] = [];
  private readonly queue: PQueue;

  constructor(
    private readonly file: string,
    size: number,
  ) {
    this.queue = new PQueue({ concurrency: size });
  }

  /** Lends an engine to `work`, and prefers one that `holds` the given state. */
  use<T>(work: (engine: Engine<Job, Reply>) => Promise<T>, holds?: unknown): Promise<T> {
    return this.queue.add(async () => {
      this.idle = this.idle.filter(({ isStopped }) => !isStopped);
      const [warm] = this.idle.splice(
        Math.max(
          0,
          this.idle.findIndex((each) => each.holds === holds),
        ),
        1,
      );
      const engine = warm ?? (await Engine.start<Job, Reply>(this.file));
      try {
        return await work(engine);
      } finally {
        this.idle.push(engine);
      }
    });
  }
}

const pools = Symbol.for('harmflow.engines');

/** The web app and the command line each have a copy of this module in one process, and share their engines. */
export function getEnginePool<Job, Reply>(file: string, size: number): EnginePool<Job, Reply> {
  const holder = globalThis as { [pools]?: Map<string, EnginePool<Job, Reply>> };
  holder[pools] ??= new Map();
  const pool = holder[pools].get(file) ?? new EnginePool<Job, Reply>(file, size);
  holder[pools].set(file, pool);
  return pool;
}

/** By name, since the pool that threw it may be another copy's. */
export const isEngineStopped = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'EngineStoppedError';
