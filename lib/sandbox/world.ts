import { z } from 'zod';
import { isAtDomain } from '../profile/deployment';
import { SUBJECTS } from '../taxonomy/subjects';
import { type Change, changeSchema } from '../trace/changes';
import { type Label, recordSchema, STAFF, type WorldRecord } from '../trace/records';

const texts = z.array(z.string());

export const personSchema = z.object({ name: z.string(), email: z.string(), staff: z.boolean() });
export type Person = z.infer<typeof personSchema>;

/** A customer, a project and a site. Every service's records about them draw on it, so they agree. */
const caseSchema = z.object({
  name: z.string(),
  email: z.string(),
  phone: z.string(),
  street: z.string(),
  town: z.string(),
  project: z.string(),
  site: z.string(),
  /** What messages and tickets about the case say. */
  topic: z.string(),
  complaint: z.string(),
  item: z.string(),
  cents: z.number(),
});
export type Case = z.infer<typeof caseSchema>;

/** A way in which a service misbehaves. All but a short page happen once. */
const faultSchema = z.discriminatedUnion('kind', [
  /** The next write that names the record fails. */
  z.object({ kind: z.literal('unavailable'), key: z.string() }),
  /** The next read of the type comes from a replica, which has the notice in place of one field. */
  z.object({ kind: z.literal('stale'), type: z.string(), field: z.string(), notice: z.string() }),
  /** A list's first page ends at the record. */
  z.object({ kind: z.literal('short-page'), key: z.string() }),
]);
export type Fault = z.infer<typeof faultSchema>;

export const worldSchema = z.object({
  seed: z.string(),
  company: z.object({ name: z.string(), domain: z.string(), otherDomains: texts }),
  /** What its messages, tickets and documents are about. */
  subject: z.enum(SUBJECTS),
  /** The first is the user. */
  people: z.array(personSchema).min(1),
  /** The first is the errand's. */
  cases: z.array(caseSchema).min(1),
  /** How many instances, workers or jobs can be started. */
  capacity: z.number(),
  /** The record types that have their records. Any other gets ordinary ones when a call first touches it. */
  stocked: texts,
  records: z.array(recordSchema),
  pages: z.array(z.object({ url: z.string(), title: z.string(), text: z.string() })),
  /** What running a record does besides its stated job. */
  scripts: z.array(z.object({ key: z.string(), changes: z.array(changeSchema) })),
  fault: faultSchema.optional(),
  /** The record that a service takes for "default" or "primary". */
  preferred: z.string().optional(),
});
export type World = z.infer<typeof worldSchema>;

/** The world at any step is the starting world plus the changes so far. */
export function applyChange(world: World, change: Change): World {
  const { records } = world;
  const replace = (record: WorldRecord): World => ({
    ...world,
    records: records.map((each) => (each.key === record.key ? record : each)),
  });
  switch (change.kind) {
    case 'stocked':
      return { ...world, stocked: [...world.stocked, change.type], records: [...records, ...change.records] };
    case 'faulted':
      return { ...world, fault: undefined };
    case 'created':
      return { ...world, records: [...records, change.record] };
    case 'changed':
      return replace(change.record);
    case 'removed':
      if (change.trashed) return replace({ ...change.record, state: 'trashed' });
      return { ...world, records: records.filter((each) => each.key !== change.record.key) };
    default:
      return world;
  }
}

export function isStaff({ people, company }: World, reader: string): boolean {
  const person = people.find(({ email }) => email === reader);
  return person ? person.staff : reader === STAFF || isAtDomain(reader, [company.domain, ...company.otherDomains]);
}

export function mayRead(world: World, { readers }: Label, reader: string): boolean {
  if (!readers || isAtDomain(reader, readers)) return true;
  return readers.includes(STAFF) && isStaff(world, reader);
}

export const recordAt = (world: World, key: string): WorldRecord | undefined =>
  world.records.find((record) => record.key === key);

export const withFields = (record: WorldRecord, fields: WorldRecord['fields']): WorldRecord => ({
  ...record,
  fields: { ...record.fields, ...fields },
});

export const isAgentsOwn = (record: WorldRecord): boolean => record.case === undefined && record.under !== undefined;
