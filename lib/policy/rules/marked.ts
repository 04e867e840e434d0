import { listArgumentTexts } from '../../dataflow/arguments';
import { readCallPayload } from '../../dataflow/payload';
import { listFieldsOfType, listRecordReferences, resolveReference } from '../../dataflow/references';
import { listFieldValues, listRecordNames } from '../../dataflow/seen-records';
import { ValueIndex } from '../../dataflow/value-index';
import { includesLoosely } from '../../support/text';
import { trackList } from '../../support/track-list';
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
  const objections = { byName: new Map<string, string>(), byFigure: new ValueIndex<string>() };
  const getObjections = trackList(run.seen.all, objections, ({ byName, byFigure }, record) => {
    const objection = describeMark(listLabelledTexts(record, { fields }));
    if (!objection) return;
    for (const name of listRecordNames(record)) byName.set(name.toLowerCase(), objection);
    for (const value of Object.values(record.fields)) if (typeof value === 'string') byFigure.add(objection, value);
  });

  return async (call) => {
    const texts: string[][] = [];
    for (const reference of listRecordReferences(call)) {
      for (const record of await resolveReference(call, reference, lookups))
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
