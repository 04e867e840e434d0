import { uniq } from 'es-toolkit';
import { listDestinationParameters } from '../dataflow/audience';
import { type Graph, getRecordType } from '../graph/graph';
import { AUDIENCE_FIELDS, EXTERNAL_SHARING_FIELDS } from '../lexicon/field-names';
import { writesOrFetchesUrl } from '../policy/select';
import { findOwnRecordParameter, type Profile } from '../profile/profile';
import type { RecordType } from '../profile/record-type';
import { groupBy } from '../support/lists';

const READER_FIELDS = new Set([...AUDIENCE_FIELDS, ...EXTERNAL_SHARING_FIELDS, 'email', 'to']);

/** A lookup is a real call that can fail, so it is made only where its answer is known to say who reads. */
const declaresReaders = ({ declared, fields }: RecordType): boolean =>
  declared && fields.some(({ name }) => READER_FIELDS.has(name));

const needsOnlyIds = ({ parameters }: Profile): boolean =>
  parameters.every(({ required, role }) => !required || role === 'reference' || role === 'action');

/**
 * For each record type that the selected tools can send to, names the tool that reads one such record, or else one that
 * lists them.
 */
export function listDestinationLookupTools(graph: Graph, passes: (profile: Profile) => boolean = () => true): string[] {
  const all = [...graph.profiles.values()].flat();
  const reads = groupBy(
    all.filter((each) => !writesOrFetchesUrl(each) && needsOnlyIds(each)),
    ({ record }) => record,
  );
  const types = all
    .filter(passes)
    .flatMap((each) => listDestinationParameters(graph, each).map(({ record }) => record));
  return uniq(
    uniq(types)
      .map((type) => getRecordType(graph, type))
      .filter(declaresReaders)
      .flatMap(({ id }) => {
        const usable = reads.get(id) ?? [];
        const read =
          usable.find((each) => !each.many && findOwnRecordParameter(each)) ?? usable.find(({ many }) => many);
        return read?.tool ?? [];
      }),
  );
}
