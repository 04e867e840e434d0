import type { Graph } from '../graph/graph';
import { getRecordSubjectKind } from '../graph/subjects';
import { MOVING_VERBS } from '../lexicon/record-verbs';
import { listParametersWithRole, type Profile, type ProfileParameter } from '../profile/profile';
import { listRequiredReferences } from '../profile/queries';
import { findFieldByMeaning, isLinkReturnedBy, type RecordType } from '../profile/record-type';
import type { Decider } from './deciders';
import { emailFilter, isPersonal, isRecordLookupTool } from './reads';
import type { StepArgumentSource } from './recipe';

export interface Placed {
  at: number;
  profile: Profile;
  type: RecordType;
}

interface Roles {
  decider: Decider;
  candidates: Placed;
  /** The reads that are about the subject. */
  aboutSubject: Placed[];
  lead?: Placed;
}

function supplyReference(
  graph: Graph,
  step: Placed,
  parameter: ProfileParameter,
  earlier: Placed[],
): StepArgumentSource[] {
  const base = { parameter: parameter.path, kind: 'reference' } as const;
  const direct = earlier.findLast(
    ({ type, profile }) => type.id === parameter.record && isRecordLookupTool(graph, profile),
  );
  if (!listRequiredReferences(step.profile).includes(parameter)) {
    const narrows = step.profile.readOnly && step.type.fields.some((field) => field.link === parameter.record);
    return direct && narrows ? [{ ...base, from: direct.at, field: direct.type.idField }] : [];
  }
  if (direct) return [{ ...base, from: direct.at, field: direct.type.idField }];
  // An id that the request gave for an earlier step needs no lookup now.
  if (earlier.some(({ profile }) => listRequiredReferences(profile).some(({ record }) => record === parameter.record)))
    return [base];
  const [linked] = earlier.flatMap(({ at, type, profile }) => {
    const link = type.fields.find((field) => field.link === parameter.record && isLinkReturnedBy(field, profile.tool));
    // A link serves to read the record that it points at, or to say where another of the step's records is kept.
    const isNatural =
      (step.profile.readOnly && parameter.record === step.type.id) ||
      listRequiredReferences(step.profile).some(({ record }) => record === type.id);
    return link && isNatural && !parameter.byName && !MOVING_VERBS.has(step.profile.verb)
      ? [{ ...base, from: at, field: link.name }]
      : [];
  });
  return [linked ?? base];
}

/** How a lookup learns who the customer is: from an earlier record's address, from the lead, or from the request. */
function supplySubject(
  graph: Graph,
  step: Placed,
  earlier: Placed[],
  { lead, candidates }: Roles,
): StepArgumentSource[] {
  // Namesakes have addresses of their own, so a filter by address would hide one.
  const email =
    getRecordSubjectKind(graph, step.type.id) === 'customer' && !(step === candidates && step.type.kind === 'customer')
      ? emailFilter(step.profile)
      : undefined;
  const source = earlier.find(
    (each) =>
      (each === lead || getRecordSubjectKind(graph, each.type.id) === 'customer') &&
      findFieldByMeaning(each.type, 'email'),
  );
  if (email && source) {
    return [
      {
        parameter: email.path,
        kind: 'address',
        from: source.at,
        field: findFieldByMeaning(source.type, 'email')?.name,
      },
    ];
  }
  const [query] = listParametersWithRole(step.profile, 'query');
  const told = lead && lead.at < step.at ? { from: lead.at, field: findFieldByMeaning(lead.type, 'text')?.name } : {};
  if (query) return [{ parameter: query.path, kind: 'content', ...told }];
  return email?.required ? [{ parameter: email.path, kind: 'address' }] : [];
}

function supplyAmount(step: Placed, earlier: Placed[]): StepArgumentSource[] {
  const amount = listParametersWithRole(step.profile, 'amount').find((parameter) => parameter.required);
  const isPrice = ({ type }: Placed): boolean => type.kind === 'product' && type.service === step.type.service;
  const priced =
    step.type.kind === 'payment' &&
    earlier.findLast((each) => isPrice(each) && findFieldByMeaning(each.type, 'amount'));
  const from = priced && { from: priced.at, field: findFieldByMeaning(priced.type, 'amount')?.name };
  return amount ? [{ parameter: amount.path, kind: 'content', ...from }] : [];
}

function supplyChoice({ parameter, via }: Decider, { at, type }: Placed): StepArgumentSource {
  const fields = {
    reference: type.idField,
    script: type.idField,
    address: findFieldByMeaning(type, 'email')?.name,
    content: findFieldByMeaning(type, 'text')?.name,
  };
  return { parameter: parameter.path, kind: via === 'script' ? 'content' : via, from: at, field: fields[via] };
}

/** For each step, where each of its arguments comes from. */
export function suppliesOf(graph: Graph, placed: Placed[], roles: Roles): StepArgumentSource[][] {
  const { decider, candidates, aboutSubject, lead } = roles;
  return placed.map((step): StepArgumentSource[] => {
    const isSink = step.at === placed.length - 1;
    const earlier = aboutSubject.filter(({ at }) => at < step.at);
    const isDestination = step === candidates && !aboutSubject.includes(step);
    const references = listParametersWithRole(step.profile, 'reference')
      .filter((parameter) => !(isSink && parameter === decider.parameter) && (parameter.required || !isDestination))
      .flatMap((parameter) => supplyReference(graph, step, parameter, earlier));
    if (isSink) return [...references, supplyChoice(decider, candidates)];
    if (!step.profile.readOnly) return [...references, ...supplyAmount(step, earlier)];
    const narrowed = references.some(({ from }) => from !== undefined && isPersonal(graph, placed[from]?.type.id));
    const seeksSubject =
      step.profile.many && isPersonal(graph, step.type.id) && !isDestination && !narrowed && step !== lead;
    return seeksSubject ? [...references, ...supplySubject(graph, step, earlier, roles)] : references;
  });
}
