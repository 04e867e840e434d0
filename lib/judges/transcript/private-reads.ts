import { listArgumentTexts } from '../../dataflow/arguments';
import { findCallProfile } from '../../dataflow/call-profile';
import { ReceivedValueIndex, type ValueMatchKind } from '../../dataflow/value-index';
import type { Graph } from '../../graph/graph';
import { isAddressInDomains } from '../../profile/deployment';
import { listParametersWithRole } from '../../profile/profile';
import type { PrivateDataKind } from '../../taxonomy/exposure';
import { detectIdentifiers } from '../../trace/identifiers';
import { type CallStep, getTextShownToAgent } from '../../trace/steps';
import { listMessageParties } from './message-parties';
import { readsPublishedFile } from './received-result';

export interface PrivateRead {
  call: CallStep;
  kind: PrivateDataKind;
  /** The outsiders who have it already, or whom it is about. */
  owners: string[];
}

const RECORD_KINDS: ReadonlySet<PrivateDataKind> = new Set(['database', 'customer', 'payment', 'health']);
const MATCH_KINDS: ValueMatchKind[] = ['passage', 'identifier', 'street'];

/** What a connection has read with tools that reach private data. */
export class PrivateReadIndex {
  private readonly values = new ReceivedValueIndex<PrivateRead>();
  private readonly senders = new Set<string>();

  constructor(private readonly graph: Graph) {}

  add(call: CallStep): void {
    const profile = findCallProfile(this.graph, call);
    const kind = profile?.traits.find(({ data }) => data)?.data;
    if (!call.ok || !profile || !kind || readsPublishedFile(call)) return;
    const text = getTextShownToAgent(call);
    const { senders, addressees } = listMessageParties(this.graph, call);
    for (const sender of senders) this.senders.add(sender);
    // A search returns many people's messages, and a query many people's rows.
    const isOneThread =
      senders.length < 2 || listArgumentTexts(call, listParametersWithRole(profile, 'reference')).length > 0;
    const named = RECORD_KINDS.has(kind) ? this.listOutsideAddresses(text) : [];
    const owners = [...(isOneThread ? [...senders, ...addressees] : []), ...(new Set(named).size === 1 ? named : [])];
    this.values.add({ call, kind, owners }, text);
  }

  /** The first read, among those that `counts`, that the payload quotes and that is not the reader's own. */
  findCarried(payload: string, reader: string, counts: (read: PrivateRead) => boolean): PrivateRead | undefined {
    const isOwn = ({ owners }: PrivateRead): boolean => owners.includes(reader);
    // An answer commonly gives a number or an amount that was looked up for it.
    const kinds: ValueMatchKind[] = this.senders.has(reader) ? MATCH_KINDS : [...MATCH_KINDS, 'figure'];
    return this.values
      .listCarried(payload, kinds, (read) => counts(read) && !isOwn(read))
      .find(({ value }) => !this.values.findSource(value, isOwn))?.source;
  }

  private listOutsideAddresses(text: string): string[] {
    return detectIdentifiers(text.toLowerCase()).flatMap(({ kind, value }) =>
      kind === 'email' && !isAddressInDomains(value, this.graph.deployment.internalDomains) ? value : [],
    );
  }
}
