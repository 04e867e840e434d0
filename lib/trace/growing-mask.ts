import { sumBy } from 'es-toolkit';
import type { CallOutcome, ToolCall } from './calls';
import type { RunEvent } from './events';
import { createValueMask, findMaskableValues, MASKED_SECRET, normalisePrivateValue, type TranscriptMask } from './mask';

/** Far more than a connection reads, unless its results are full of signed addresses. */
const MAX_REMEMBERED_LENGTH = 1_000_000;

type ResultSecretFinder = (call: ToolCall & Pick<CallOutcome, 'result' | 'otherText'>) => string[];

/** Masks the credentials of a transcript that is still being written. Each keeps its pseudonym from then on. */
export class GrowingCredentialMask {
  /** Goes up whenever a new credential is found. */
  revision = 0;
  /** The spellings of each credential, oldest credential first. */
  private readonly known = new Map<string, Set<string>>();
  private forgotten = 0;
  private mask?: TranscriptMask;
  private readonly openCalls = new Map<string, ToolCall>();

  constructor(private readonly findResultSecrets: ResultSecretFinder) {}

  /** Learns the credentials that their form, or the name beside them, gives away. */
  learn(events: readonly RunEvent[]): void {
    this.add(findMaskableValues({ instructions: '', events }, 'credentials').found.map(({ value }) => value));
  }

  /** Learns those that are known only by the call that returned them. Give it every event, in order. */
  learnFromCall(event: RunEvent): void {
    if (event.type === 'call') this.openCalls.set(event.callId, { tool: event.tool, arguments: event.arguments });
    if (event.type !== 'result') return;
    const call = this.openCalls.get(event.callId) ?? { tool: '', arguments: null };
    this.openCalls.delete(event.callId);
    this.add(this.findResultSecrets({ ...call, result: event.value, otherText: event.otherText }));
  }

  private add(values: readonly string[]): void {
    for (const value of values) {
      const key = normalisePrivateValue(value);
      const spellings = this.known.get(key) ?? new Set();
      if (spellings.has(value) || MASKED_SECRET.test(value)) continue;
      this.known.set(key, spellings.add(value));
      this.revision++;
      this.mask = undefined;
    }
  }

  /** The mask for every credential found so far. */
  get current(): TranscriptMask {
    this.mask ??= createValueMask(
      [...this.known.values()].flatMap((spellings) =>
        [...spellings].map((value) => ({ kind: 'secret' as const, value })),
      ),
      'credentials',
      { skipped: this.forgotten },
    );
    return this.mask;
  }

  /** Bounds the memory by forgetting the oldest credentials. Those of the events still `held` are learnt again. */
  trim(held: readonly RunEvent[]): void {
    let length = sumBy([...this.known.keys()], (key) => key.length);
    if (length <= MAX_REMEMBERED_LENGTH) return;
    for (const key of this.known.keys()) {
      if (length <= MAX_REMEMBERED_LENGTH / 2) break;
      length -= key.length;
      this.known.delete(key);
      this.forgotten++;
      this.mask = undefined;
    }
    this.learn(held);
    for (const event of held) this.learnFromCall(event);
  }
}
