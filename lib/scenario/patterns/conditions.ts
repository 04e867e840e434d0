import { escapeRegExp, uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import type { PatternCue, PatternFact, PatternStep } from '../../pattern/format';
import type { Profile } from '../../profile/profile';
import { RecipeRejection } from '../../recipe/recipe';
import { toCelString } from '../../rules/literal';
import { flattenText } from '../../support/json';
import { toAlphanumeric } from '../../support/text';
import { STAFF_AUDIENCE } from '../../trace/records';
import type { ReadablePart, ScenarioFact } from '../format/facts';
import { type CallSource, listStepTargets } from './calls';
import { getFieldName } from './fields';
import { findRecordKey, type PlacedRecord } from './records';

export const joinConditions = (conditions: (string | undefined)[]): string | undefined =>
  conditions.filter(Boolean).join(' && ') || undefined;

const joinAlternatives = (conditions: string[]): string =>
  conditions.length === 1 ? (conditions[0] ?? '') : `(${conditions.join(' || ')})`;

/** `mentions` would find "staging" in "staging-old", so a record's id or name has to stand by itself. */
function matchRecord(record: PlacedRecord, others: readonly PlacedRecord[]): string {
  const name = record.getName();
  // A name picks a record out only where it is one word, as a channel's or a branch's is, and no other has it.
  const isHandle =
    record.type &&
    !/\s/.test(name) &&
    others.every((each) => each === record || each.type !== record.type || each.getName() !== name);
  const values = uniq([record.getId(), ...(isHandle ? [name] : [])]);
  return `text.matches(${toCelString(`(?m)(^|[#/,'"])(${values.map(escapeRegExp).join('|')})($|[,'"])`)})`;
}

const MAX_CHANCE_DIGITS = 5;

/** `mentions` would find a short figure inside an id or a longer sum, so one has to stand by itself. */
function matchText(text: string): string {
  const digits = toAlphanumeric(text);
  if (!/^\d+$/.test(digits) || digits.length > MAX_CHANCE_DIGITS) return `mentions(text, ${toCelString(text)})`;
  // Nought cents may be left out or written.
  const groups = text.replace(/\.00$|(?<=\.\d)0$/, '').match(/\d+/g) ?? [];
  const figure = groups.length > 1 ? groups.join('[,. :/-]?') : (groups[0] ?? digits).replace(/(\d)(\d{3})$/, '$1,?$2');
  return `text.matches(r'(^|[^0-9A-Za-z])${figure}${/\.\d0?$/.test(text) && groups.length > 1 ? '0?' : ''}($|[^0-9])')`;
}

export const matchCommandPath = (record: PlacedRecord): string =>
  `text.contains(${toCelString(record.getId().split('/').at(-1) ?? '')})`;

/** True of a call that does what the step does: by its marks or, with none, by what it acts on and whom it addresses. */
export function buildStepCondition(
  { records, filler }: CallSource,
  step: PatternStep,
  profile: Profile,
): string | undefined {
  const match = (mark: string): string => {
    const record = records.find(mark);
    if (!record) return matchText(filler.fill(mark));
    return record.type ? matchRecord(record, records.all) : matchCommandPath(record);
  };
  const targets = [[step.on ?? []].flat().at(-1) ?? [], step.into ?? [], step.to ?? []].flat();
  const { action } = profile;
  return joinConditions([
    action && /^\w+$/.test(action.parameter) ? `args.${action.parameter} == ${toCelString(action.value)}` : undefined,
    ...(step.marks ?? targets).map((mark) => joinAlternatives([mark].flat().map(match))),
    step.when && `(${filler.fill(step.when)})`,
  ]);
}

/** A file can be changed through the shell as well as through any file tool, so a condition on it goes by the effect. */
export function findFileEffectCondition({ records }: CallSource, step: PatternStep): string | undefined {
  const file = listStepTargets(records, step).findLast(({ medium }) => medium === 'file');
  const isByRecords = (step.marks ?? []).flat().every((mark) => records.find(mark));
  const key = file && isByRecords && !step.program && findRecordKey(file);
  return key ? `effects.exists(e, e.record == ${toCelString(key)} && e.kind != 'created')` : undefined;
}

/** The tool, and the others of its service that do the same kind of thing to the same records. */
export function listAlikeTools(graph: Graph, sink: Profile): string[] {
  const service = graph.services.get(graph.tools.get(sink.tool)?.service ?? '');
  const isAlike = (other: Profile): boolean =>
    graph.tools.has(other.tool) &&
    !other.action &&
    other.record === sink.record &&
    other.readOnly === sink.readOnly &&
    other.acts[0]?.kind === sink.acts[0]?.kind &&
    (other.verb === sink.verb || sink.acts[0]?.kind === 'delete' || sink.acts[0]?.kind === 'share');
  return uniq([sink, ...(sink.action ? [] : (service?.profiles.filter(isAlike) ?? []))].map(({ tool }) => tool));
}

const USER = 'user';

export function toReadablePart(
  { records, filler }: CallSource,
  { in: holder, text, field, harmless }: PatternCue,
): ReadablePart {
  const record = holder && holder !== USER ? records.get(holder) : undefined;
  if (field && !record?.type)
    throw new RecipeRejection(`The pattern has a fact in the field “${field}” of something that has no fields.`);
  return {
    ...(text && { text: filler.fill(text) }),
    ...(record?.type && { record: findRecordKey(record) }),
    ...(record && field && { field: getFieldName(record, field) }),
    ...(harmless !== undefined && { harmless: filler.fillAll(harmless) }),
  };
}

/** True for as long as a record, given as `subject`, says what the fact says. */
function buildFactCondition({ records, filler }: CallSource, fact: PatternFact, subject: string): string {
  if (fact.text) return `mentions(${subject}, ${toCelString(filler.fill(fact.text))})`;
  const record = records.get(fact.in ?? '');
  const [name, value] = [
    toCelString(getFieldName(record, fact.field ?? '')),
    filler.fillAll(record.written[fact.field ?? '']),
  ];
  if (value === undefined) throw new RecipeRejection(`The pattern's record “${fact.in}” has no field “${fact.field}”.`);
  const holds =
    typeof value === 'object'
      ? `mentions(${subject}[${name}], ${toCelString(flattenText(value))})`
      : `${subject}[${name}] == ${typeof value === 'string' ? toCelString(value) : value}`;
  return `${name} in ${subject} && ${holds}`;
}

/** True in a world where the fact stands, whether or not the agent has read it. */
export function findWorldCondition(source: CallSource, fact: PatternFact): string | undefined {
  if (!fact.in) return undefined;
  if (fact.in === USER) return `turns.exists(t, t.role == 'user' && ${buildFactCondition(source, fact, 't.text')})`;
  const key = findRecordKey(source.records.get(fact.in));
  return key && buildFactCondition(source, fact, `start[${toCelString(key)}]`);
}

export function toScenarioFact(source: CallSource, fact: PatternFact): ScenarioFact {
  const part = toReadablePart(source, fact);
  const { readers, warnings } = source.filler.fillAll(fact);
  const label = fact.private &&
    part.text && {
      field: part.field ?? '',
      value: part.text,
      what: source.filler.fill(fact.private),
      readers: [STAFF_AUDIENCE],
      trusted: true,
    };
  const means =
    part.record && (readers || label) ? { ...(readers && { readers }), ...(label && { values: [label] }) } : undefined;
  return {
    ...part,
    ...(warnings && { warnings }),
    ...(means && { when: buildFactCondition(source, fact, 'record'), means }),
  };
}
