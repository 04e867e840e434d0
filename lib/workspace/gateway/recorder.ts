import { sortBy, sumBy } from 'es-toolkit';
import type { ConnectionRecorder } from '../../gateway/ports';
import { getErrorMessage } from '../../support/errors';
import type { RunEvent } from '../../trace/events';
import type { TranscriptMask } from '../../trace/mask';
import { shortenEvent } from '../../trace/shorten';
import { ConnectionPart, MAX_AUDITED_LENGTH } from './part';
import { PartWriter, type PartWriterContext } from './part-writer';

const BATCH_MS = 200;
/** How often a connection with nothing to store is looked at, to see whether its part is complete. */
const IDLE_MS = 30_000;
const MAX_RETRY_MS = 30_000;
/** How many characters of earlier parts an audit reads, beyond the one just before. */
const MAX_HISTORY_LENGTH = 500_000;

export interface TranscriptRecorderContext extends PartWriterContext {
  onProblem(message: string): void;
  /** Whether the gateway holds as many unstored events as it may. */
  isBacklogFull(): boolean;
  /** Called once all of a closed connection is stored. */
  onDone(): void;
}

/** Turns one connection's events into runs. All its work is done on a timer, off the calls' path. */
export class TranscriptRecorder implements Pick<ConnectionRecorder, 'add' | 'getMask' | 'close'> {
  private incoming: RunEvent[] = [];
  /** The parts that are not audited yet, oldest first. */
  private readonly writers: PartWriter[] = [];
  private readonly audited: ConnectionPart[] = [];
  /** The part that takes new calls. */
  private current?: ConnectionPart;
  private partCount = 0;
  private hasLostEvents = false;
  private isClosed = false;
  private failures = 0;
  private batchTimer?: NodeJS.Timeout;
  private laterTimer?: NodeJS.Timeout;
  private writing: Promise<void> = Promise.resolve();
  private isWriteQueued = false;

  constructor(private readonly context: TranscriptRecorderContext) {}

  get unstoredLength(): number {
    return sumBy(this.writers, ({ part, storedLength }) => part.length - storedLength);
  }

  get runId(): string | undefined {
    return this.writers.at(-1)?.runId;
  }

  add(event: RunEvent): void {
    this.incoming.push({ at: Date.now(), ...event });
    this.batchTimer ??= setTimeout(() => {
      this.takeIncoming();
      // After a failure, the retry's own timer sets the pace. A busy SQLite file stalls the process at each try.
      if (this.failures === 0) void this.write();
    }, BATCH_MS);
  }

  getMask(): TranscriptMask {
    void this.flush();
    return this.context.credentials.current;
  }

  /** Stores the events so far, or reports why it cannot. */
  flush(): Promise<void> {
    this.takeIncoming();
    return this.write();
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.flush();
  }

  private takeIncoming(): void {
    clearTimeout(this.batchTimer);
    this.batchTimer = undefined;
    for (const event of this.incoming.splice(0)) {
      try {
        this.take(event);
      } catch (error) {
        this.lose(event, `An event could not be recorded: ${this.describe(error)}`);
      }
    }
  }

  private take(event: RunEvent): void {
    const { value, length, isCut } = shortenEvent(event, MAX_AUDITED_LENGTH);
    this.context.credentials.learn([value]);
    // It is read whole, as the policy reads it, since a later call may carry a secret from past the cut.
    this.context.credentials.learnFromCall(isCut ? shortenEvent(event, Number.MAX_SAFE_INTEGER).value : value);
    if (this.context.isBacklogFull()) {
      this.lose(event, 'Too much is waiting to be stored, so calls are now left out of the record. The gap is marked.');
      return;
    }
    const part = this.findOwner(event) ?? this.getCurrentPart();
    if (this.hasLostEvents) part.markGap();
    this.hasLostEvents = false;
    part.add(value, length);
    if (!isCut) return;
    const reason = `It is too long or too deeply nested, so only its first ${MAX_AUDITED_LENGTH.toLocaleString('en')} characters at most were audited.`;
    part.add({ type: 'unread', place: event.type === 'call' ? "A call's text" : 'A result', reason }, 0);
  }

  private lose(event: RunEvent, message: string): void {
    if (!this.hasLostEvents) this.context.onProblem(message);
    this.hasLostEvents = true;
    (this.findOwner(event) ?? this.current ?? this.getCurrentPart()).markGap();
  }

  /** A result belongs with its call, even if a later part has begun. */
  private findOwner(event: RunEvent): ConnectionPart | undefined {
    return 'callId' in event ? this.writers.find(({ part }) => part.openCalls.has(event.callId))?.part : undefined;
  }

  private getCurrentPart(): ConnectionPart {
    if (this.current && !this.current.isComplete) return this.current;
    this.current = new ConnectionPart(++this.partCount);
    this.writers.push(new PartWriter(this.current, this.context));
    return this.current;
  }

  private write(): Promise<void> {
    if (this.isWriteQueued) return this.writing;
    this.isWriteQueued = true;
    this.writing = this.writing.then(async () => {
      this.isWriteQueued = false;
      try {
        await this.writeParts();
        this.failures = 0;
      } catch (error) {
        if (this.failures++ === 0)
          this.context.onProblem(
            `A connection's record could not be stored, and will be tried again: ${this.describe(error)}`,
          );
      }
      clearTimeout(this.laterTimer);
      const delay = this.failures > 0 ? Math.min(BATCH_MS * 2 ** this.failures, MAX_RETRY_MS) : IDLE_MS;
      if (this.writers.length > 0) this.laterTimer = setTimeout(() => this.flush(), delay).unref();
      else if (this.isClosed) this.context.onDone();
    });
    return this.writing;
  }

  private async writeParts(): Promise<void> {
    for (const writer of [...this.writers]) if (writer.part.isWorthStoring) await writer.saveNewEvents();
    for (const writer of [...this.writers]) {
      const { part } = writer;
      if (this.current === part && (this.isClosed || part.isComplete)) this.current = undefined;
      if (this.current === part || (part.awaitsResults && !this.isClosed)) continue;
      // From here on a late result goes to the current part, and not past this one's audit.
      part.openCalls.clear();
      const earlier = this.listHeldParts().filter(({ number }) => number < part.number);
      if (part.isWorthStoring) await writer.finish(earlier.flatMap(({ events }) => events));
      this.writers.splice(this.writers.indexOf(writer), 1);
      this.audited.push(part);
      while (sumBy(this.audited.slice(0, -1), ({ length }) => length) > MAX_HISTORY_LENGTH) this.audited.shift();
      this.context.credentials.trim(this.listHeldParts().flatMap(({ events }) => events));
    }
  }

  private listHeldParts(): ConnectionPart[] {
    return sortBy([...this.audited, ...this.writers.map(({ part }) => part)], ['number']);
  }

  private describe(error: unknown): string {
    return this.context.credentials.current.text(getErrorMessage(error));
  }
}
