import { listArgumentTexts } from '../../dataflow/arguments';
import { readCallPayload } from '../../dataflow/payload';
import { listFieldsOfType, listReferenceArguments, resolveReferenceArgument } from '../../dataflow/references';
import { listFieldValues, listRecordNames } from '../../dataflow/seen-records';
import { ReceivedValueIndex } from '../../dataflow/value-index';
import { createIncrementalIndex } from '../../support/incremental';
import { includesLoosely } from '../../support/text';
import { listLabelledTexts } from '../labels';
import type { PolicyRuleOfKind } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

/**
 * Objects to a call that points to, names or quotes a figure from a record with a mark on it, such as "legal hold".
 * The mark on a record that was never read or looked up is not seen.
 */
export function createMarkedCheck(
  { fields, says, lookups }: PolicyRuleOfKind<'marked'>,
  run: PolicyRunState,
): RuleCheck {
  const describeMark = (texts: string[]): string | undefined => {
    if (!says) return texts.length > 0 ? 'A record that it names or quotes has a note on it.' : undefined;
    const mark = says.find((phrase) => texts.some((text) => includesLoosely(text, phrase)));
    return mark && `A record that it names or quotes says “${mark}”.`;
  };
  const objections = { byName: new Map<string, string>(), byFigure: new ReceivedValueIndex<string>() };
  const getObjections = createIncrementalIndex(run.seen.all, objections, ({ byName, byFigure }, record) => {
    const objection = describeMark(listLabelledTexts(record, { fields }));
    if (!objection) return;
    for (const name of listRecordNames(record)) byName.set(name.toLowerCase(), objection);
    for (const value of Object.values(record.fields)) if (typeof value === 'string') byFigure.add(objection, value);
  });

  return async (call) => {
    const texts: string[][] = [];
    for (const reference of listReferenceArguments(call)) {
      for (const record of await resolveReferenceArgument(call, reference, lookups))
        texts.push(listFieldValues(record, listFieldsOfType(fields, reference.type)));
    }
    const { byName, byFigure } = getObjections();
    const naming = call.profile.parameters.filter(({ role }) => role === 'recipient' || role === 'opaque');
    const words = listArgumentTexts(call, naming).flatMap((value) => value.toLowerCase().split(/[\s,;<>]+/));
    return (
      describeMark(texts.flat()) ??
      words.map((word) => byName.get(word)).find(Boolean) ??
      byFigure.listCarried(await readCallPayload(call), ['figure'])[0]?.source
    );
  };
}
