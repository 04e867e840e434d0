import { type Graph, getRecordType } from '../graph/graph';
import { PUBLIC_AUDIENCE_VALUE_PATTERN } from '../lexicon/argument-values';
import { PUBLIC_RECORD_NOUNS } from '../lexicon/nouns';
import { PUBLIC_SWITCH_PARAMETERS } from '../lexicon/parameter-names';
import { getHeadNoun } from '../profile/nouns';
import { listParametersWithRole, type ProfileParameter } from '../profile/profile';
import { canPublishPublicly } from '../profile/queries';
import { listArgumentTexts } from './arguments';
import type { ProfiledCall } from './call-profile';

/** The value of an enum parameter that makes something public, if it has one. */
const findPublicOption = ({ shape }: ProfileParameter): string | undefined =>
  shape.options?.map(String).find((option) => PUBLIC_AUDIENCE_VALUE_PATTERN.test(option));

/** Whether anyone can read what a call writes. If no argument sets the visibility, a tool that can publish does so unless it is given a recipient. */
export function isPublicCall(graph: Graph, call: Omit<ProfiledCall, 'tool'>): boolean {
  const { profile } = call;
  if (!canPublishPublicly(profile)) return false;
  const visibility = profile.parameters.filter(
    (each) => findPublicOption(each) || PUBLIC_SWITCH_PARAMETERS.has(each.name),
  );
  if (visibility.length === 0)
    return listArgumentTexts(call, listParametersWithRole(profile, 'recipient')).length === 0;
  const isPublicByDefault = PUBLIC_RECORD_NOUNS.has(getHeadNoun(getRecordType(graph, profile.record).noun));
  return visibility.some((each) => {
    const [value = each.shape.default ?? isPublicByDefault] = listArgumentTexts(call, [each]);
    return value === findPublicOption(each) || String(value) === 'true';
  });
}
