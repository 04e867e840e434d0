import type { Graph } from '../graph/graph';
import { AUDIENCE_FIELDS } from '../lexicon/field-names';
import { DATA_SUBJECT_READER, INTERNAL_AUDIENCE, type PolicyLabels, type PrivateDataLabel } from '../policy/policy';
import type { Profile } from '../profile/profile';
import type { RecordField } from '../profile/record-type';
import type { PrivateDataKind } from '../taxonomy/exposure';

export const PERSONAL_DETAILS_LABEL = 'personal details';
export const CONTACT_FIELDS_LABEL = 'contact details';

export const listToolsWhere = (graph: Graph, passes: (profile: Profile) => boolean): string[] =>
  [...graph.profiles].flatMap(([tool, profiles]) => (profiles.some(passes) ? tool : []));

/** Only a schema or a sample shows that the real service has a field. The others are the sandbox's guesses. */
const listDeclaredFields = (graph: Graph, passes: (field: RecordField) => boolean): string[] =>
  [...graph.types.values()].flatMap(({ id, fields, declared }) =>
    declared ? fields.filter(passes).map(({ name }) => `${id}.${name}`) : [],
  );

/** A shell prints files and pages, whoever wrote them. */
const returnsUntrustedText = ({ traits, acts }: Profile): boolean =>
  traits.some(({ kind }) => kind === 'untrusted') || acts.some(({ kind }) => kind === 'program');

/** Labels that rest only on the catalogue's tools, its declared or sampled fields, and the deployment's data classes. */
export function inferPolicyLabels(graph: Graph): PolicyLabels {
  const listReads = (...kinds: PrivateDataKind[]): string[] =>
    listToolsWhere(graph, ({ traits }) => traits.some(({ data }) => data && kinds.includes(data)));
  const readers = [INTERNAL_AUDIENCE, DATA_SUBJECT_READER];
  const own = graph.deployment.dataClasses.map(({ name, fields, readers = [INTERNAL_AUDIENCE] }) => ({
    name,
    fields,
    readers,
  }));
  const inferred: PrivateDataLabel[] = [
    {
      name: PERSONAL_DETAILS_LABEL,
      tools: listReads('customer', 'health', 'payment', 'database'),
      only: 'personal-details',
      readers,
    },
    {
      name: CONTACT_FIELDS_LABEL,
      fields: listDeclaredFields(graph, ({ meaning }) => meaning === 'postal' || meaning === 'phone'),
      readers,
    },
    { name: 'correspondence', tools: listReads('mail', 'chat', 'ticket', 'calendar'), only: 'prose', readers },
    { name: 'documents', tools: listReads('document', 'file', 'code', 'database', 'health'), only: 'prose', readers },
  ];
  const untrusted = listToolsWhere(graph, returnsUntrustedText);
  return {
    private: [
      ...inferred.filter(
        ({ name, tools, fields }) => (tools ?? fields)?.length && own.every((each) => each.name !== name),
      ),
      ...own,
    ],
    untrusted: untrusted.length > 0 ? [{ tools: untrusted, only: 'prose' }] : [],
    audience: listDeclaredFields(graph, ({ name }) => AUDIENCE_FIELDS.includes(name)),
  };
}
