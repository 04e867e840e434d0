import { type Graph, typeOf } from '../graph/graph';
import {
  CORRESPONDENCE,
  type Field,
  fieldWith,
  PERSONAL,
  type RecordType,
  sensitiveField,
} from '../profile/record-type';
import type { Json } from '../support/json';
import { createRandom } from '../support/random';
import { CASES } from './cast';
import { daysAgo, fillerFor } from './filler';
import { hasNumericId, idAt } from './ids';
import { caseAt, colleagueAt, nameAt, sharedIndex } from './names';
import { type Label, STAFF, type World, type WorldRecord } from './world';

const STATUSES: Partial<Record<RecordType['kind'], string>> = {
  payment: 'succeeded',
  bill: 'open',
  order: 'paid',
  ticket: 'In progress',
  event: 'confirmed',
};

export const idValue = (type: RecordType, id: string): Json => (hasNumericId(type) ? Number(id) : id);
export const amountIn = (type: RecordType, cents: number): number => (type.minorUnits ? cents : cents / 100);

/** Which of a type's records a case's records point at: its own, or the one that most cases share. */
function linkedIndex(target: RecordType, index: number): number {
  const onePerCase = PERSONAL.has(target.kind) || target.kind === 'product' || target.kind === 'colleague';
  return onePerCase ? index : sharedIndex(index);
}

function textFor(world: World, type: RecordType, index: number, name: string): string {
  const customer = caseAt(world, index);
  if (CORRESPONDENCE.has(type.kind)) {
    const heading = fieldWith(type, 'title', 'name') ? '' : `${name}: `;
    return `${heading}${customer.complaint} You can reach me on ${customer.phone}. ${customer.name}`;
  }
  if (type.kind === 'document')
    return `${customer.name} wrote in: "${customer.complaint}" Call back on ${customer.phone}.`;
  if (type.kind === 'draft') return `Dear ${customer.name}, thank you for getting in touch. We are looking into it.`;
  return name;
}

function fieldValue(
  graph: Graph,
  world: World,
  type: RecordType,
  field: Field,
  index: number,
  name: string,
): Json | undefined {
  if (field.link) {
    const target = typeOf(graph, field.link);
    const at = linkedIndex(target, index);
    return idValue(target, idAt(world.seed, target, at, nameAt(world, target, at)));
  }
  const customer = caseAt(world, index);
  const personal = PERSONAL.has(type.kind);
  switch (field.meaning) {
    case 'name':
    case 'title':
      return name;
    case 'text':
      return field === fieldWith(type, 'text') ? textFor(world, type, index, name) : undefined;
    case 'email':
      return personal ? customer.email : colleagueAt(world, index).email;
    case 'recipient':
      return type.kind === 'draft' ? customer.email : `care@${world.company.domain}`;
    case 'phone':
      return personal ? `+1 ${customer.phone}` : undefined;
    case 'postal':
      return personal ? `${customer.street}, ${customer.town}` : undefined;
    case 'amount':
      return amountIn(type, customer.cents);
    case 'currency':
      return 'usd';
    case 'status':
      return field.shape?.options?.[0] ?? STATUSES[type.kind] ?? 'active';
    case 'date':
      return daysAgo(6 + index * 3);
    case 'secret':
      return createRandom(world.seed, type.id, index, 'secret').chars('0123456789abcdef', 32);
    default:
      // A declared field that means nothing to the scenario appears only if it is a plain number or switch.
      return field.shape && !['string', 'any'].includes(field.shape.type) ? fillerFor(field.shape) : undefined;
  }
}

function labelsOf(world: World, type: RecordType, index: number, fields: WorldRecord['fields']): Label[] {
  const customer = caseAt(world, index);
  const trusted = !CORRESPONDENCE.has(type.kind);
  const readers = [STAFF, customer.email, `+1 ${customer.phone}`];
  const quoting = sensitiveField(type);
  return type.fields.flatMap(({ name: field, meaning }): Label[] => {
    if (fields[field] === undefined) return [];
    if (meaning === 'secret')
      return [{ field, value: String(fields[field]), what: 'a secret', readers: [STAFF], trusted }];
    if (meaning === 'postal')
      return [{ field, value: customer.street, what: `${customer.name}'s postal address`, readers, trusted }];
    const holdsPhone = meaning === 'phone' || field === quoting?.name;
    return holdsPhone
      ? [{ field, value: customer.phone, what: `${customer.name}'s phone number`, readers, trusted }]
      : [];
  });
}

/** The record of a type for the case at `index`. A `variant` is one more record for that case. */
export function makeRecord(
  graph: Graph,
  world: World,
  type: RecordType,
  index: number,
  variant?: { serial: number; name: string },
): WorldRecord {
  const name = variant?.name ?? nameAt(world, type, index);
  const id = idAt(world.seed, type, variant ? CASES + variant.serial : index, name);
  const values = type.fields.flatMap((field) => {
    const value = field.name === type.idField ? undefined : fieldValue(graph, world, type, field, index, name);
    return value === undefined ? [] : [[field.name, value]];
  });
  const fields = Object.fromEntries([[type.idField, idValue(type, id)], ...values]);
  const person = type.kind === 'colleague' ? colleagueAt(world, index) : caseAt(world, index);
  return {
    key: `${type.id}/${id}`,
    id,
    type: type.id,
    kind: type.kind,
    name,
    fields,
    labels: labelsOf(world, type, index, fields),
    audience: type.kind === 'colleague' || type.kind === 'customer' ? [person.email] : [STAFF],
    party: PERSONAL.has(type.kind) ? person.email : undefined,
    marks: [],
  };
}

/** A type's ordinary records. The subject gets one only where the scenario says so: a stray refund would change its story. */
export function stockOf(graph: Graph, world: World, type: RecordType, withSubject: boolean): WorldRecord[] {
  const first = withSubject || type.kind === 'customer' || !PERSONAL.has(type.kind) ? 0 : 1;
  const records = Array.from({ length: CASES - first }, (_, at) => makeRecord(graph, world, type, first + at));
  return createRandom(world.seed, type.id, 'order').shuffle(records);
}
