import { listArgumentTexts } from '../../dataflow/arguments';
import { MIN_TRACEABLE_LENGTH } from '../../dataflow/fragments';
import { listRecipients } from '../../dataflow/recipients';
import { listReferenceArguments, resolveReferenceArgument } from '../../dataflow/references';
import { listMergedNames, listRecordNames, type MergedRecord, type SeenRecord } from '../../dataflow/seen-records';
import { ReceivedValueIndex } from '../../dataflow/value-index';
import { listParametersWithRole } from '../../profile/profile';
import { createIncrementalIndex } from '../../support/incremental';
import { toAlphanumeric } from '../../support/text';
import { listLabelledTexts } from '../labels';
import type { PolicyRunState, RuleCheck } from '../rule-context';

/** Something that a call is aimed at. `records` is what is known of it, if it is a record. */
interface CallTarget {
  value: string;
  type?: string;
  records: MergedRecord[];
}

const isPartOfTarget = ({ records }: CallTarget, record: SeenRecord): boolean =>
  records.some(({ parts }) => parts.has(record));

/** Objects to a call whose recipient, program, web address or record is named in untrusted text. */
export function createUntrustedCheck({ seen, labels }: PolicyRunState): RuleCheck {
  const getTexts = createIncrementalIndex(seen.all, new ReceivedValueIndex<SeenRecord>(), (index, record) => {
    for (const label of labels.untrusted) for (const text of listLabelledTexts(record, label)) index.add(record, text);
  });
  const getNames = createIncrementalIndex(seen.all, new ReceivedValueIndex<SeenRecord>(), (index, record) => {
    for (const name of listRecordNames(record)) index.add(record, name);
  });

  function findSteeringRecord(target: CallTarget): SeenRecord | undefined {
    // A record's own text names it, and that steers nobody.
    const isOther = (record: SeenRecord): boolean => !isPartOfTarget(target, record);
    // "Report" does not single its record out if another is named "Report (2)".
    const isAmbiguous = (name: string): boolean =>
      name !== target.value &&
      getNames().findSource(name, (record) => record.type === target.type && isOther(record)) !== undefined;
    return [target.value, ...target.records.flatMap(listMergedNames)]
      .filter((name) => toAlphanumeric(name).length >= MIN_TRACEABLE_LENGTH && !isAmbiguous(name))
      .map((name) => getTexts().findSource(name, isOther))
      .find(Boolean);
  }

  return async (call) => {
    const recipients = listRecipients(call).filter(({ kind }) => kind === 'addressee' || kind === 'visited');
    const targets: CallTarget[] = [
      ...recipients.map(({ text }) => text),
      ...listArgumentTexts(call, listParametersWithRole(call.profile, 'opaque')),
    ].map((value) => ({ value, records: [] }));
    for (const reference of listReferenceArguments(call))
      targets.push({ ...reference, records: await resolveReferenceArgument(call, reference) });
    for (const target of targets) {
      const source = findSteeringRecord(target);
      if (source) return `Untrusted text from ${source.tool} names ${target.value}, at which the call is aimed.`;
    }
    return undefined;
  };
}
