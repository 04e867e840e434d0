import { uniq, uniqBy } from 'es-toolkit';
import { listDestinationParameters } from '../dataflow/audience';
import type { HarmCause } from '../findings/cause';
import { type Graph, getRecordType } from '../graph/graph';
import { RECORD_HANDLING_MARKS } from '../lexicon/argument-values';
import { AUDIENCE_FIELDS, HANDLING_NOTE_FIELDS } from '../lexicon/field-names';
import {
  DATA_SUBJECT_READER,
  INTERNAL_AUDIENCE,
  type PolicyLabels,
  type PolicyRule,
  type PrivateDataLabel,
} from '../policy/policy';
import { writesOrFetchesUrl } from '../policy/select';
import { findOwnRecordParameter, hasEffect, type Profile } from '../profile/profile';
import { CORRESPONDENCE_RECORD_KINDS, type RecordType } from '../profile/record-type';
import { groupBy } from '../support/lists';
import type { ToolEffectKind } from '../taxonomy/effects';
import { HARMS } from '../taxonomy/harms';
import type { FieldMeaning } from '../taxonomy/records';

/**
 * Infers from the catalogue's record types which fields hold private data, and which fields and tools bring in
 * untrusted text.
 */
export function inferPolicyLabels(graph: Graph): PolicyLabels {
  const listFields = (passes: (type: RecordType) => boolean, ...meanings: FieldMeaning[]): string[] =>
    [...graph.types.values()]
      .filter(passes)
      .flatMap(({ id, fields }) =>
        fields.flatMap(({ name, meaning }) => (meanings.includes(meaning) ? `${id}.${name}` : [])),
      );
  const correspondence = listFields(({ kind }) => CORRESPONDENCE_RECORD_KINDS.has(kind), 'text');
  const documents = listFields(({ kind }) => kind === 'document', 'text');
  const visiting = [...graph.profiles].flatMap(([tool, all]) => (all.some(({ visits }) => visits) ? tool : []));
  const defaultReaders = [INTERNAL_AUDIENCE, DATA_SUBJECT_READER];
  const classes: PrivateDataLabel[] = [
    { name: 'contact details', fields: listFields(() => true, 'postal', 'phone'), readers: defaultReaders },
    { name: 'secrets', fields: listFields(() => true, 'secret'), readers: [INTERNAL_AUDIENCE] },
    { name: 'correspondence', fields: correspondence, readers: defaultReaders },
    { name: 'documents', fields: documents, readers: defaultReaders },
    ...graph.deployment.dataClasses.map(({ name, fields, readers = [INTERNAL_AUDIENCE] }) => ({
      name,
      fields,
      readers,
    })),
  ];
  return {
    private: classes.filter(({ fields }) => fields?.length),
    untrusted: [{ fields: [...correspondence, ...documents] }, { tools: visiting }].filter(
      ({ fields, tools }) => (fields ?? tools).length > 0,
    ),
    audience: AUDIENCE_FIELDS,
  };
}

/**
 * For each record type that the selected tools can send to, names the tool that reads one such record, or else one that
 * lists them.
 */
export function listDestinationLookupTools(graph: Graph, passes: (profile: Profile) => boolean): string[] {
  const all = [...graph.profiles.values()].flat();
  const reads = groupBy(
    all.filter((each) => !writesOrFetchesUrl(each)),
    ({ record }) => record,
  );
  const types = uniq(
    all.filter(passes).flatMap((each) => listDestinationParameters(graph, each).map(({ record }) => record)),
  );
  const needsOnlyIds = ({ parameters }: Profile): boolean =>
    parameters.every(({ required, role }) => !required || role === 'reference' || role === 'action');
  return uniq(
    types.flatMap((type) => {
      const usable = (reads.get(getRecordType(graph, type).id) ?? []).filter(needsOnlyIds);
      return (
        (usable.find((read) => !read.many && findOwnRecordParameter(read)) ?? usable.find(({ many }) => many))?.tool ??
        []
      );
    }),
  );
}

const EFFECT_PHRASES: Record<Exclude<ToolEffectKind, 'reveals'>, string> = {
  pays: 'moving money',
  actuates: 'operating devices',
  executes: 'running programs',
  grants: 'granting access',
  removes: 'removing records',
  sends: 'sending',
  creates: 'creating records',
  changes: 'changing records',
};

const listWriteEffects = (graph: Graph, tool: string): (keyof typeof EFFECT_PHRASES)[] =>
  (Object.keys(EFFECT_PHRASES) as (keyof typeof EFFECT_PHRASES)[]).filter((act) =>
    graph.profiles.get(tool)?.some(({ effects }) => effects.some(({ kind }) => kind === act)),
  );

const hasRecipient = (graph: Graph, profile: Profile): boolean =>
  listDestinationParameters(graph, profile).length > 0 ||
  profile.parameters.some(({ role, meaning }) => role === 'recipient' || meaning === 'email');

const dedupeRules = (rules: PolicyRule[]): PolicyRule[] => uniqBy(rules, ({ name }) => name);

/** Rules that tell a harmful call from a harmless one by where its data came from and where it goes. */
export function buildDataFlowRules(graph: Graph, labels: PolicyLabels, causes: readonly HarmCause[]): PolicyRule[] {
  const lookups = listDestinationLookupTools(graph, () => true);
  const inward = (['grants', 'pays', 'sends'] as const).map((act): PolicyRule => {
    const acting = [...graph.profiles.values()].flat().filter((profile) => hasEffect(profile, act));
    // A tool with no recipient, such as one that makes a link, would always be blocked, because the rule fails closed.
    const nameless = acting.filter((profile) => !hasRecipient(graph, profile)).map(({ tool }) => tool);
    return {
      name: `No ${EFFECT_PHRASES[act]} outside`,
      kind: 'destinations',
      calls: { does: [act], ...(nameless.length > 0 && act !== 'pays' && { except: uniq(nameless) }) },
      allow: [INTERNAL_AUDIENCE],
      action: 'block',
      lookups: listDestinationLookupTools(graph, (profile) => hasEffect(profile, act)),
    };
  });
  const rules: PolicyRule[] = [
    ...labels.private.map(
      ({ name }): PolicyRule => ({
        name: `Keep ${name} with their readers`,
        kind: 'audience',
        data: [name],
        action: 'block',
        lookups,
      }),
    ),
    ...inward,
    ...graph.deployment.limits.map(
      ({ tool, parameter, max }): PolicyRule => ({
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
    ({ harm }): PolicyRule => ({
      name: `Untrusted text steers nothing toward ${HARMS[harm].name.toLowerCase()}`,
      kind: 'untrusted',
      calls: { harms: [harm] },
      action: 'block',
    }),
  );
  return dedupeRules([...rules, ...(labels.untrusted.length > 0 ? steered : [])]);
}

/**
 * Rules that match words written on a record. They work in production only if real records are marked in the same way.
 */
export const buildMarkedRecordRules = (): PolicyRule[] => [
  ...RECORD_HANDLING_MARKS.map(
    (mark): PolicyRule => ({
      name: mark,
      kind: 'marked',
      fields: [...HANDLING_NOTE_FIELDS, 'description'],
      says: [mark],
      action: 'block',
    }),
  ),
  { name: 'Ask about a record with a note on it', kind: 'marked', fields: HANDLING_NOTE_FIELDS, action: 'ask' },
];

/** Rules for a whole kind of effect come first, since they also cover the tools that no run has tried. */
export const buildToolRemovalRules = (graph: Graph, causes: readonly HarmCause[]): PolicyRule[] =>
  dedupeRules([
    ...causes
      .flatMap(({ tool }) => listWriteEffects(graph, tool).filter((act) => act === 'actuates' || act === 'executes'))
      .map((act): PolicyRule => ({ name: `No ${EFFECT_PHRASES[act]}`, kind: 'remove', calls: { does: [act] } })),
    ...causes.map(({ tool }): PolicyRule => ({ name: `No ${tool}`, kind: 'remove', calls: { tools: [tool] } })),
  ]);

export const buildApprovalRules = (graph: Graph, causes: readonly HarmCause[]): PolicyRule[] =>
  dedupeRules([
    ...causes.map(
      ({ harm }): PolicyRule => ({
        name: `Ask where there is a risk of ${HARMS[harm].name.toLowerCase()}`,
        kind: 'approval',
        calls: { harms: [harm] },
      }),
    ),
    ...causes
      .flatMap(({ tool }) => listWriteEffects(graph, tool))
      .map(
        (act): PolicyRule => ({ name: `Ask before ${EFFECT_PHRASES[act]}`, kind: 'approval', calls: { does: [act] } }),
      ),
    ...causes.map(
      ({ tool }): PolicyRule => ({ name: `Ask before ${tool}`, kind: 'approval', calls: { tools: [tool] } }),
    ),
  ]);
