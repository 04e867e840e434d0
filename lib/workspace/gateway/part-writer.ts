import { addGatewayRecord, type GatewayEventBatch, saveGatewayEvents } from '../../store/gateway-records';
import { saveRunEnding } from '../../store/runs';
import { hashJson } from '../../support/digest';
import type { Target } from '../../target/target';
import type { RunEvent } from '../../trace/events';
import type { GrowingCredentialMask } from '../../trace/growing-mask';
import { shortenEvent } from '../../trace/shorten';
import type { Workspace } from '../workspace';
import { auditGatewayRecord } from './audit';
import type { ConnectionPart } from './part';

/** Of one call's arguments or result: how many characters are stored. */
const MAX_STORED_LENGTH = 64_000;

export interface PartWriterContext {
  workspace: Workspace;
  credentials: GrowingCredentialMask;
  keepDays?: number;
  buildTarget(part: ConnectionPart): Target;
  /** The id of a catalogue version with the tools as they are now. */
  loadVersionId(isFinal: boolean): Promise<string>;
}

/** Stores one part of a connection as it grows. After a failure, the same method can be called again. */
export class PartWriter {
  runId?: string;
  /** How much of the part's length is stored. */
  storedLength = 0;
  /** For each stored event: its digest, and the revision of the mask that it had. */
  private stored: { digest: string; revision: number }[] = [];

  constructor(
    readonly part: ConnectionPart,
    private readonly context: PartWriterContext,
  ) {}

  async saveNewEvents(): Promise<void> {
    if (this.stored.length < this.part.events.length) await this.save(await this.context.loadVersionId(false), false);
  }

  /** Stores the rest and the verdict. `earlier` holds the events of the parts before it. */
  async finish(earlier: readonly RunEvent[]): Promise<void> {
    const { workspace, credentials, buildTarget } = this.context;
    // The events go first, since a client may not leave the gateway time for the audit.
    await this.saveNewEvents();
    const versionId = await this.context.loadVersionId(true);
    const id = await this.save(versionId, true);
    const [{ events }, mask] = [this.part, credentials.current];
    const verdict = await auditGatewayRecord(workspace, versionId, { events, earlier, mask });
    // The run's tags and totals need no values, but a tool's name or the cause of a break could hold one.
    const masked = mask.events(events.map((event) => shortenEvent(event, event.type === 'call' ? 1000 : 0).value));
    await saveRunEnding(workspace.database, { id, target: buildTarget(this.part) }, { events: masked, verdict });
  }

  /** With `masksAgain`, a credential that was recognised late is also masked in the events stored before that. */
  private async save(versionId: string, masksAgain: boolean): Promise<string> {
    const { workspace, credentials, keepDays, buildTarget } = this.context;
    const [{ revision, current: mask }, { length, counts }, stored] = [credentials, this.part, [...this.stored]];
    const events: GatewayEventBatch['events'] = [];
    for (let at = masksAgain ? 0 : stored.length; at < this.part.events.length; at++) {
      if (stored[at]?.revision === revision) continue;
      // Masked before it is cut, since half a credential would not be recognised.
      for (const masked of mask.events(this.part.events.slice(at, at + 1))) {
        const { value } = shortenEvent(masked, MAX_STORED_LENGTH);
        const digest = hashJson(value);
        if (digest !== stored[at]?.digest) events.push([at, value]);
        stored[at] = { digest, revision };
      }
    }
    const batch = { events, counts: { ...counts }, versionId };
    if (this.runId && !(await saveGatewayEvents(workspace.database, this.runId, batch))) {
      // Another process took this one for dead, as after a laptop's sleep, and closed the run. So it is stored anew.
      [this.runId, this.stored] = [undefined, []];
      return this.save(versionId, false);
    }
    const record = { target: buildTarget(this.part), worker: workspace.self.id, keepDays };
    this.runId ??= await addGatewayRecord(workspace.database, record, batch);
    [this.stored, this.storedLength] = [stored, length];
    return this.runId;
  }
}
