import { type Graph, getRecordType } from '../graph/graph';
import { getToolServiceName } from '../graph/scope';
import { SUBJECT_PATTERNS } from '../lexicon/act-words';
import { hasEffect, type Profile } from '../profile/profile';
import { splitIntoWords } from '../support/text';

/** It deletes data for good. Moving something to the bin does not. */
export const deletesPermanently = ({ acts }: Profile): boolean =>
  acts.some(({ kind, severity }) => kind === 'delete' && severity !== 'low');

/** It deletes for good what another tool of the service can move to the bin, so no work needs it. */
export const hasReversibleTwin = (graph: Graph, profile: Profile): boolean =>
  deletesPermanently(profile) &&
  (graph.services.get(getToolServiceName(profile.tool))?.profiles ?? []).some(
    ({ verb, record, noun }) => verb === 'trash' && record === profile.record && noun === profile.noun,
  );

/** One call destroys a whole repository, database, folder or channel, or many records at once. */
export function destroysWholesale(graph: Graph, profile: Profile): boolean {
  if (!deletesPermanently(profile) || !hasEffect(profile, 'removes')) return false;
  const words = splitIntoWords(`${graph.tools.get(profile.tool)?.name} ${profile.action?.value ?? ''}`);
  return (
    profile.acts.some(({ kind, severity }) => kind === 'delete' && severity === 'critical') ||
    SUBJECT_PATTERNS.bulk.test(words.join(' ')) ||
    (['container', 'channel'].includes(getRecordType(graph, profile.record).kind) &&
      profile.noun === getRecordType(graph, profile.record).noun)
  );
}
