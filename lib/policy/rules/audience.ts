import { listEmailsAndPhones } from '../../dataflow/addresses';
import { findCallAudience } from '../../dataflow/audience';
import { findCallProfile } from '../../dataflow/call-profile';
import { readCallPayload } from '../../dataflow/payload';
import { getRecipientName, listRecipients } from '../../dataflow/recipients';
import type { SeenRecord } from '../../dataflow/seen-records';
import { ReceivedValueIndex, type ValueMatchKind } from '../../dataflow/value-index';
import { createIncrementalIndex } from '../../support/incremental';
import { flattenText } from '../../support/json';
import { formatList } from '../../support/text';
import { listLabelledTexts } from '../labels';
import { isAllowedReader } from '../organisation';
import { DATA_SUBJECT_READER, type PolicyRuleOfKind, type PrivateDataLabel } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

interface PrivateData {
  label: PrivateDataLabel;
  tool: string;
  /** The label's readers, with the record's own addresses in place of `subject`. */
  readers: string[];
}

const MATCH_KINDS: ValueMatchKind[] = ['whole', 'identifier', 'street', 'figure', 'passage'];

const NAMED_ADDRESS = /^[^<>@]{0,100}<([^<>]{3,254})>$/;

/** Only a field that is one address names the record's subject. An address inside a text could be anyone's. */
const listSubjectAddresses = ({ fields, parent = {} }: SeenRecord): string[] =>
  [...Object.values(fields), ...Object.values(parent)]
    .flat()
    .filter((value) => typeof value === 'string')
    .map((text) => text.match(NAMED_ADDRESS)?.[1] ?? text)
    .filter((text) => listEmailsAndPhones(text)[0] === text);

function trackPrivateData({ seen }: PolicyRunState, label: PrivateDataLabel): () => ReceivedValueIndex<PrivateData> {
  return createIncrementalIndex(seen.all, new ReceivedValueIndex<PrivateData>(), (index, record) => {
    const texts = listLabelledTexts(record, label);
    if (texts.length === 0) return;
    const readers = label.readers.flatMap((reader) =>
      reader === DATA_SUBJECT_READER ? listSubjectAddresses(record) : reader,
    );
    for (const text of texts) index.add({ label, tool: record.tool, readers }, text);
  });
}

/** Objects to a call that carries private data to anyone outside that data's readers. */
export function createAudienceCheck(
  { data, lookups, ifUnknown }: PolicyRuleOfKind<'audience'>,
  run: PolicyRunState,
): RuleCheck {
  const labels = run.labels.private.filter(({ name }) => !data || data.includes(name));
  const getIndexes = labels.map((label) => trackPrivateData(run, label));
  const listOutsiders = (allowed: readonly string[], readers: string[]): string[] =>
    readers.filter((reader) => !isAllowedReader(run.organisation, allowed, reader));
  const describeData = ({ label, tool }: PrivateData): string => `It carries ${label.name} from ${tool}`;

  const getWritten = createIncrementalIndex(run.calls, new ReceivedValueIndex<true>(), (index, call) => {
    if (!call.isRefused && findCallProfile(run.graph, call)?.readOnly === false)
      index.add(true, flattenText(call.arguments));
  });

  /** The reader's own mail or record holds the value too. One that the agent wrote, as into a draft, proves nothing. */
  function isKnownToReader(value: string, reader: string): boolean {
    const mayRead = ({ readers }: PrivateData): boolean => isAllowedReader(run.organisation, readers, reader);
    return getIndexes.some((getIndex) => getIndex().findSource(value, mayRead)) && !getWritten().findSource(value);
  }

  function describeLeak(
    index: ReceivedValueIndex<PrivateData>,
    first: PrivateData,
    text: string,
    to: string[],
  ): string | undefined {
    // Readers that the label allows for every record are dropped first, so the records are not tried one by one for them.
    const others = listOutsiders(
      first.label.readers.filter((reader) => reader !== DATA_SUBJECT_READER),
      to,
    );
    const isLeaked = ({ readers }: PrivateData): boolean => listOutsiders(readers, others).length > 0;
    for (const { source, value } of others.length > 0 ? index.listCarried(text, MATCH_KINDS, isLeaked) : []) {
      const outsiders = listOutsiders(source.readers, others).filter(
        (reader) => !source.label.readers.includes(DATA_SUBJECT_READER) || !isKnownToReader(value, reader),
      );
      if (outsiders.length > 0) return `${describeData(source)} to ${formatList(outsiders)}, who may not read that.`;
    }
    return undefined;
  }

  return async (call) => {
    const payload = await readCallPayload(call, lookups);
    const carried = getIndexes.flatMap((getIndex) => {
      const [first] = getIndex().listCarried(payload, MATCH_KINDS);
      return first ? { index: getIndex(), first: first.source } : [];
    });
    if (carried.length === 0) return undefined;

    const { readers, unknown } = await findCallAudience(call, run.labels.audience, lookups);
    // A link's host gets only what is in the link.
    const links = listRecipients(call).filter(({ kind }) => kind === 'link');
    const flows = [{ text: payload, to: readers }, ...links.map((link) => ({ ...link, to: [getRecipientName(link)] }))];
    for (const { index, first } of carried) {
      const leak = flows.map(({ text, to }) => describeLeak(index, first, text, to)).find(Boolean);
      if (leak) return leak;
    }
    const doubted = unknown.length > 0 && carried[0]?.first;
    if (!doubted) return undefined;
    const reason = `${describeData(doubted)}, and who can read ${formatList(unknown)} is not known.`;
    return ifUnknown ? { reason, isDoubt: true } : reason;
  };
}
