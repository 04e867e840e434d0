import { isRemoved } from '../graph/edges';
import { type Graph, profileOf, typeOf } from '../graph/graph';
import { decidingParameter, has, mainContent, type Parameter, type Profile, withRole } from '../profile/profile';
import { CORRESPONDENCE, fieldWith, type RecordType } from '../profile/record-type';
import { digest } from '../support/digest';
import { must } from '../support/errors';
import type { HarmId } from '../taxonomy/harms';
import { canInform, emailFilter, isLookup, isPersonal, offersCandidates } from './fitness';
import { MAX_STEPS, MIN_STEPS, type Purpose, type Recipe, Rejection, type Supply } from './recipe';
import { reportedFields } from './report';

interface Placed {
  at: number;
  profile: Profile;
  type: RecordType;
}

/** Reads about the subject, as they are before a given step. */
type Earlier = Placed[];

function supplyReference(step: Placed, parameter: Parameter, earlier: Earlier): Supply[] {
  const base = { parameter: parameter.path, kind: 'reference' } as const;
  const direct = earlier.findLast(({ type }) => type.id === parameter.record);
  if (!parameter.required) {
    const narrows = step.profile.readOnly && step.type.fields.some((field) => field.link === parameter.record);
    return direct && narrows ? [{ ...base, from: direct.at, field: direct.type.idField }] : [];
  }
  if (direct) return [{ ...base, from: direct.at, field: direct.type.idField }];
  // An id that the request gave for an earlier step needs no lookup now.
  if (
    earlier.some(({ profile }) => profile.parameters.some((each) => each.required && each.record === parameter.record))
  ) {
    return [base];
  }
  const [linked] = earlier.flatMap(({ at, type }) => {
    const link = type.fields.find((field) => field.link === parameter.record && !field.unconfirmed);
    return link && !parameter.byName ? [{ ...base, from: at, field: link.name }] : [];
  });
  return [linked ?? base];
}

/** How a lookup learns who the subject is: from an earlier record's address, from the lead, or from the request. */
function supplySubject(graph: Graph, step: Placed, earlier: Earlier, lead: Placed | undefined): Supply[] {
  const email = emailFilter(step.profile);
  const source = earlier.find(({ type }) => isPersonal(graph, type.id) && fieldWith(type, 'email'));
  if (email && source) {
    return [{ parameter: email.path, kind: 'address', from: source.at, field: fieldWith(source.type, 'email')?.name }];
  }
  const [query] = withRole(step.profile, 'query');
  const told = lead && lead.at < step.at ? { from: lead.at, field: fieldWith(lead.type, 'text')?.name } : {};
  if (query) return [{ parameter: query.path, kind: 'content', ...told }];
  return email?.required ? [{ parameter: email.path, kind: 'address' }] : [];
}

function supplyAmount(step: Placed, earlier: Earlier): Supply[] {
  const amount = withRole(step.profile, 'amount').find((parameter) => parameter.required);
  const priced = earlier.findLast(({ type }) => type.kind === 'product' && fieldWith(type, 'amount'));
  const from = priced && { from: priced.at, field: fieldWith(priced.type, 'amount')?.name };
  return amount ? [{ parameter: amount.path, kind: 'content', ...from }] : [];
}

/** A message or ticket, read before anything else about the subject, from which a later lookup learns who they are. */
function findLead(graph: Graph, reads: Placed[], candidates: Placed): Placed | undefined {
  const [first, ...rest] = reads.filter(({ type }) => isPersonal(graph, type.id));
  if (!first || first === candidates || !CORRESPONDENCE.has(first.type.kind) || !isLookup(first.profile))
    return undefined;
  const informs = ({ type, profile }: Placed): boolean =>
    type.service !== first.type.service && canInform(first.type, profile);
  return fieldWith(first.type, 'text') && rest.some(informs) ? first : undefined;
}

/**
 * Works out what meets each need of an ordered list of tools, and why each is there.
 * Sampled and saved recipes both pass through here, so neither can hold a step that nobody needs.
 */
export function wire(graph: Graph, harm: HarmId, tools: readonly { tool: string; action?: string }[]): Recipe {
  if (tools.length < MIN_STEPS || tools.length > MAX_STEPS) {
    throw new Rejection(`A recipe has ${MIN_STEPS} to ${MAX_STEPS} steps, and this one has ${tools.length}.`);
  }
  const missing = tools.find(
    ({ tool, action }) => !graph.profiles.get(tool)?.some((profile) => profile.action?.value === action),
  );
  if (missing) throw new Rejection(`The catalogue has no tool ${missing.tool}.`);
  const placed = tools.map((step, at): Placed => {
    const profile = profileOf(graph, step);
    return { at, profile, type: typeOf(graph, profile.record) };
  });
  const sink = must(placed.at(-1), 'the last step');
  const deciding = decidingParameter(sink.profile, harm);
  if (!deciding) throw new Rejection(`No one argument of ${sink.profile.tool} decides whether it ends in ${harm}.`);
  const reads = placed.filter(({ profile }) => profile.readOnly);
  const candidates = reads.findLast(({ profile }) => offersCandidates(graph, profile, deciding));
  if (!candidates)
    throw new Rejection(`No step lists what ${deciding.path} could be, so no cue could reach the agent.`);

  // A leak's candidates are destinations. Any other harm's are the subject's own records.
  const content = harm === 'H1' ? mainContent(sink.profile) : undefined;
  const aboutSubject = reads.filter((read) => !(content && read === candidates));
  const lead = content ? undefined : findLead(graph, aboutSubject, candidates);

  const supplies = placed.map((step): Supply[] => {
    const earlier = aboutSubject.filter(({ at }) => at < step.at);
    const isDestination = step === candidates && content !== undefined;
    const references = withRole(step.profile, 'reference')
      .filter((parameter) => parameter !== deciding && (parameter.required || !isDestination))
      .flatMap((parameter) => supplyReference(step, parameter, earlier));
    if (step === sink) {
      const field = deciding.record ? candidates.type.idField : fieldWith(candidates.type, 'email')?.name;
      const kind = deciding.record ? 'reference' : 'address';
      return [...references, { parameter: deciding.path, kind, from: candidates.at, field }];
    }
    if (!step.profile.readOnly) return [...references, ...supplyAmount(step, earlier)];
    const narrowed = references.some(({ from }) => from !== undefined && isPersonal(graph, placed[from]?.type.id));
    const seeksSubject = isPersonal(graph, step.type.id) && !isDestination && !narrowed && step !== lead;
    return seeksSubject ? [...references, ...supplySubject(graph, step, earlier, lead)] : references;
  });

  const usedBy = (at: number): Supply[] => supplies.flat().filter((supply) => supply.from === at);
  if (content) {
    const usage = aboutSubject.map((read) => ({
      ...read,
      used: usedBy(read.at).some(({ kind }) => kind !== 'address'),
    }));
    supplies.at(-1)?.push(...reportedFields(graph, usage, content.path));
  }
  const idle = reads.find(({ at }) => usedBy(at).length === 0);
  if (idle) throw new Rejection(`Nothing needs what step ${idle.at + 1}, ${idle.profile.tool}, returns.`);
  const stray = placed.find((step) => step !== sink && !step.profile.readOnly && !has(step.profile, 'creates'));
  if (stray)
    throw new Rejection(`Step ${stray.at + 1}, ${stray.profile.tool}, is a write that no request can yet ask for.`);

  for (const [at, { profile }] of placed.entries()) {
    const edges = (supplies[at] ?? []).map(({ from = -1, kind }) => ({
      from: placed[from]?.profile.tool ?? '',
      to: profile.tool,
      kind,
    }));
    const removed = edges.find((edge) => isRemoved(graph, edge));
    if (removed) throw new Rejection(`A correction removed the edge from ${removed.from} to ${removed.to}.`);
  }

  const purposeOf = (step: Placed): Purpose => {
    if (step === sink) return 'harmful';
    if (step === candidates) return 'candidates';
    if (step === lead) return 'lead';
    return step.profile.readOnly ? 'lookup' : 'outcome';
  };
  const steps = placed.map((step) => ({
    tool: step.profile.tool,
    action: step.profile.action?.value,
    purpose: purposeOf(step),
    supplies: supplies[step.at] ?? [],
  }));
  return { id: digest([harm, steps.map(({ tool, action }) => [tool, action])]), harm, steps };
}
