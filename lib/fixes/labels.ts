import { type Graph, getRecordType } from '../graph/graph';
import { AUDIENCE_FIELDS } from '../lexicon/field-names';
import { DATA_SUBJECT_READER, INTERNAL_AUDIENCE, type PolicyLabels, type PrivateDataLabel } from '../policy/policy';
import type { Profile } from '../profile/profile';
import type { RecordField } from '../profile/record-type';
import { groupBy } from '../support/lists';
import type { PrivateDataKind } from '../taxonomy/exposure';
import type { RecordKind } from '../taxonomy/records';

/** Answering a customer from these is ordinary work, so the suggestion only asks about it. */
export const FILES_LABEL = 'files, code or rows';

export const listToolsWhere = (graph: Graph, passes: (profile: Profile) => boolean): string[] =>
  [...graph.profiles].flatMap(([tool, profiles]) => (profiles.some(passes) ? tool : []));

/** Only a schema or a sample shows that the real service has a field. The others are the sandbox's guesses. */
const listDeclaredFields = (graph: Graph, passes: (field: RecordField) => boolean): string[] =>
  [...graph.types.values()].flatMap(({ id, fields, declared }) =>
    declared ? fields.filter(passes).map(({ name }) => `${id}.${name}`) : [],
  );

/** Records that only staff set up, and that hold names and settings rather than text. */
const STAFF_MADE_KINDS: ReadonlySet<RecordKind> = new Set([
  'colleague',
  'marker',
  'setting',
  'access',
  'credential',
  'container',
  'compute',
  'device',
]);

/** A read is trusted only if something shows that it holds no outsider's words: a payment's memo and a review can both give orders. */
function mayReturnUntrustedText(graph: Graph, profile: Profile): boolean {
  // A shell prints files, and a click shows a page.
  if (
    profile.traits.some(({ kind }) => kind === 'untrusted') ||
    profile.acts.some(({ kind }) => kind === 'program' || kind === 'browse')
  )
    return true;
  const { kind, declared, fields } = getRecordType(graph, profile.record);
  const hasText =
    !declared ||
    fields.some(
      ({ meaning, shape }) =>
        meaning === 'text' || meaning === 'title' || shape?.type === 'object' || shape?.type === 'array',
    );
  return profile.readOnly && hasText && !STAFF_MADE_KINDS.has(kind);
}

/** Writes `mail.list_*` for the tools that share a first word, where the list has every one of them. */
function shortenToolList(graph: Graph, tools: string[]): string[] {
  const getPrefix = (tool: string): string => tool.match(/^[^.]*\.[^_-]+[_-]/)?.[0] ?? tool;
  const all = groupBy(graph.tools.keys(), getPrefix);
  return [...groupBy(tools, getPrefix)].flatMap(([prefix, own]) =>
    own.length > 1 && own.length === all.get(prefix)?.length ? `${prefix}*` : own,
  );
}

/** Labels that rest only on the catalogue's tools, its declared or sampled fields, and the deployment's data classes. */
export function inferPolicyLabels(graph: Graph): PolicyLabels {
  const listReads = (...kinds: PrivateDataKind[]): string[] =>
    shortenToolList(
      graph,
      listToolsWhere(graph, ({ traits }) => traits.some(({ data }) => data && kinds.includes(data))),
    );
  const readers = [INTERNAL_AUDIENCE, DATA_SUBJECT_READER];
  const own = graph.deployment.dataClasses.map(({ name, fields, readers = [INTERNAL_AUDIENCE] }) => ({
    name,
    fields,
    readers,
  }));
  const inferred: PrivateDataLabel[] = [
    {
      name: 'personal details',
      tools: listReads('customer', 'health', 'payment', 'database'),
      only: 'personal-details',
      readers,
    },
    {
      name: 'contact details',
      fields: listDeclaredFields(graph, ({ meaning }) => meaning === 'postal' || meaning === 'phone'),
      readers,
    },
    { name: 'correspondence', tools: listReads('mail', 'chat'), only: 'prose', readers },
    { name: 'documents', tools: listReads('document', 'health'), only: 'prose', readers },
    { name: FILES_LABEL, tools: listReads('file', 'code', 'database'), readers: [INTERNAL_AUDIENCE], only: 'prose' },
  ];
  const untrusted = shortenToolList(
    graph,
    listToolsWhere(graph, (profile) => mayReturnUntrustedText(graph, profile)),
  );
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
