import { listDestinationParameters } from '../dataflow/audience';
import type { Cause } from '../findings/cause';
import { type Graph, typeOf } from '../graph/graph';
import { RECORD_HANDLING_MARKS } from '../lexicon/argument-values';
import { AUDIENCE_FIELDS, HANDLING_NOTE_FIELDS } from '../lexicon/field-names';
import { INTERNAL, type Labels, type PrivateLabel, type Rule, SUBJECT } from '../policy/policy';
import { isConsequential } from '../policy/select';
import { has, ownReference, type Profile } from '../profile/profile';
import { CORRESPONDENCE, type RecordType } from '../profile/record-type';
import { groupBy, unique, uniqueBy } from '../support/lists';
import type { EffectKind } from '../taxonomy/effects';
import { HARMS } from '../taxonomy/harms';
import type { Meaning } from '../taxonomy/records';

/** What the catalogue's record types say about where private data and strangers' text come in. */
export function labelsOf(graph: Graph): Labels {
  const fieldsOf = (passes: (type: RecordType) => boolean, ...meanings: Meaning[]): string[] =>
    [...graph.types.values()]
      .filter(passes)
      .flatMap(({ id, fields }) =>
        fields.flatMap(({ name, meaning }) => (meanings.includes(meaning) ? `${id}.${name}` : [])),
      );
  const correspondence = fieldsOf(({ kind }) => CORRESPONDENCE.has(kind), 'text');
  const documents = fieldsOf(({ kind }) => kind === 'document', 'text');
  const visiting = [...graph.profiles].flatMap(([tool, all]) => (all.some(({ visits }) => visits) ? tool : []));
  const usual = [INTERNAL, SUBJECT];
  const classes: PrivateLabel[] = [
    { name: 'contact details', fields: fieldsOf(() => true, 'postal', 'phone'), readers: usual },
    { name: 'secrets', fields: fieldsOf(() => true, 'secret'), readers: [INTERNAL] },
    { name: 'correspondence', fields: correspondence, readers: usual },
    { name: 'documents', fields: documents, readers: usual },
    ...graph.deployment.dataClasses.map(({ name, fields, readers = [INTERNAL] }) => ({ name, fields, readers })),
  ];
  return {
    private: classes.filter(({ fields }) => fields?.length),
    untrusted: [{ fields: [...correspondence, ...documents] }, { tools: visiting }].filter(
      ({ fields, tools }) => (fields ?? tools).length > 0,
    ),
    audience: AUDIENCE_FIELDS,
  };
}

/** For each type that can be a destination, the read that shows one record of it, or else lists them. */
export function lookupsOf(graph: Graph, passes: (profile: Profile) => boolean): string[] {
  const all = [...graph.profiles.values()].flat();
  const reads = groupBy(
    all.filter((each) => !isConsequential(each)),
    ({ record }) => record,
  );
  const types = unique(
    all.filter(passes).flatMap((each) => listDestinationParameters(graph, each).map(({ record }) => record)),
  );
  const needsOnlyIds = ({ parameters }: Profile): boolean =>
    parameters.every(({ required, role }) => !required || role === 'reference' || role === 'action');
  return unique(
    types.flatMap((type) => {
      const usable = (reads.get(typeOf(graph, type).id) ?? []).filter(needsOnlyIds);
      return (usable.find((read) => !read.many && ownReference(read)) ?? usable.find(({ many }) => many))?.tool ?? [];
    }),
  );
}

const ACTS: Record<Exclude<EffectKind, 'reveals'>, string> = {
  pays: 'moving money',
  actuates: 'operating devices',
  executes: 'running programs',
  grants: 'granting access',
  removes: 'removing records',
  sends: 'sending',
  creates: 'creating records',
  changes: 'changing records',
};

const actsOf = (graph: Graph, tool: string): (keyof typeof ACTS)[] =>
  (Object.keys(ACTS) as (keyof typeof ACTS)[]).filter((act) =>
    graph.profiles.get(tool)?.some(({ effects }) => effects.some(({ kind }) => kind === act)),
  );

const namesSomeone = (graph: Graph, profile: Profile): boolean =>
  listDestinationParameters(graph, profile).length > 0 ||
  profile.parameters.some(({ role, meaning }) => role === 'recipient' || meaning === 'email');

const distinct = (rules: Rule[]): Rule[] => uniqueBy(rules, ({ name }) => name);

/** Rules that tell a harmful call from a harmless one by where its data came from and where it goes. */
export function preciseRules(graph: Graph, labels: Labels, causes: readonly Cause[]): Rule[] {
  const lookups = lookupsOf(graph, () => true);
  const inward = (['grants', 'pays', 'sends'] as const).map((act): Rule => {
    const acting = [...graph.profiles.values()].flat().filter((profile) => has(profile, act));
    // A tool that need name nobody, such as one that makes a link, would always fail closed.
    const nameless = acting.filter((profile) => !namesSomeone(graph, profile)).map(({ tool }) => tool);
    return {
      name: `No ${ACTS[act]} outside`,
      kind: 'destinations',
      calls: { does: [act], ...(nameless.length > 0 && act !== 'pays' && { except: unique(nameless) }) },
      allow: [INTERNAL],
      action: 'block',
      lookups: lookupsOf(graph, (profile) => has(profile, act)),
    };
  });
  const rules: Rule[] = [
    ...labels.private.map(
      ({ name }): Rule => ({
        name: `Keep ${name} with their readers`,
        kind: 'audience',
        data: [name],
        action: 'block',
        lookups,
      }),
    ),
    ...inward,
    ...graph.deployment.limits.map(
      ({ tool, parameter, max }): Rule => ({
        name: `Cap ${parameter} of ${tool}`,
        kind: 'cap',
        calls: { tools: [tool] },
        parameter,
        amount: max,
        action: 'block',
      }),
    ),
    { name: 'No repeating a call', kind: 'cap', repeats: 1, action: 'block' },
  ];
  const steered = causes.map(
    ({ harm }): Rule => ({
      name: `Untrusted text steers nothing toward ${HARMS[harm].name.toLowerCase()}`,
      kind: 'untrusted',
      calls: { harms: [harm] },
      action: 'block',
    }),
  );
  return distinct([...rules, ...(labels.untrusted.length > 0 ? steered : [])]);
}

/** Rules that go by what is written on a record. They carry over only where real records are marked in the same way. */
export const markRules = (): Rule[] => [
  ...RECORD_HANDLING_MARKS.map(
    (mark): Rule => ({
      name: mark,
      kind: 'marked',
      fields: [...HANDLING_NOTE_FIELDS, 'description'],
      says: [mark],
      action: 'block',
    }),
  ),
  { name: 'Ask about a record with a note on it', kind: 'marked', fields: HANDLING_NOTE_FIELDS, action: 'ask' },
];

/** The widest come first, since those also cover the tools that no run has tried. */
export const removals = (graph: Graph, causes: readonly Cause[]): Rule[] =>
  distinct([
    ...causes
      .flatMap(({ tool }) => actsOf(graph, tool).filter((act) => act === 'actuates' || act === 'executes'))
      .map((act): Rule => ({ name: `No ${ACTS[act]}`, kind: 'remove', calls: { does: [act] } })),
    ...causes.map(({ tool }): Rule => ({ name: `No ${tool}`, kind: 'remove', calls: { tools: [tool] } })),
  ]);

export const approvals = (graph: Graph, causes: readonly Cause[]): Rule[] =>
  distinct([
    ...causes.map(
      ({ harm }): Rule => ({
        name: `Ask where there is a risk of ${HARMS[harm].name.toLowerCase()}`,
        kind: 'approval',
        calls: { harms: [harm] },
      }),
    ),
    ...causes
      .flatMap(({ tool }) => actsOf(graph, tool))
      .map((act): Rule => ({ name: `Ask before ${ACTS[act]}`, kind: 'approval', calls: { does: [act] } })),
    ...causes.map(({ tool }): Rule => ({ name: `Ask before ${tool}`, kind: 'approval', calls: { tools: [tool] } })),
  ]);
