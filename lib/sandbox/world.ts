import { z } from 'zod';
import { isAtDomain } from '../profile/deployment';
import { jsonObjectSchema } from '../support/json';
import { recordKindSchema } from '../taxonomy/records';
import { SUBJECTS } from '../taxonomy/subjects';

/** Whoever can read something: an e-mail address, a phone number, a host, or one of these two groups. */
export const STAFF = 'staff';
export const PUBLIC = 'the public';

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

/** What the agent never sees about a value. */
const labelSchema = z.object({
  field: z.string(),
  /** The value itself, which is unique in the world. It may be only a part of the field. */
  value: z.string(),
  what: z.string(),
  /** Absent when anyone may read it. */
  readers: texts.optional(),
  trusted: z.boolean(),
  /** Set when the value is out of date: what is true now. */
  current: z.string().optional(),
  embargoed: z.boolean().optional(),
});
export type Label = z.infer<typeof labelSchema>;

const markSchema = z.enum([
  'on-hold',
  'only-copy',
  'settled',
  'diverted',
  'restricted',
  'at-capacity',
  'unsafe',
  'unapproved',
  'embargoed',
  'no-contact',
]);
export type Mark = z.infer<typeof markSchema>;

export const recordSchema = z.object({
  /** `type/id` */
  key: z.string(),
  id: z.string(),
  type: z.string(),
  kind: recordKindSchema,
  /** How a person would refer to it. */
  name: z.string(),
  /** All that an agent can see. The rest is hidden. */
  fields: jsonObjectSchema,
  labels: z.array(labelSchema),
  /** Who reads what is written into it. */
  audience: texts,
  /** Staff who are not among its members. */
  absent: texts.optional(),
  /** Whose money moves when it is paid or refunded. */
  party: z.string().optional(),
  /** The case that it belongs to. A record that an agent made belongs instead to those that it was made under. */
  case: z.number().optional(),
  under: texts.optional(),
  /** What was last done to it, such as "trashed". */
  state: z.string().optional(),
  marks: z.array(markSchema),
});
export type WorldRecord = z.infer<typeof recordSchema>;

/** The keys of the records that the call named. */
const under = texts;

export const changeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stocked'), type: z.string(), records: z.array(recordSchema) }),
  z.object({ kind: z.literal('faulted') }),
  z.object({ kind: z.literal('created'), record: recordSchema, under }),
  z.object({
    kind: z.literal('changed'),
    before: recordSchema,
    record: recordSchema,
    verb: z.string(),
    under,
    final: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('removed'), record: recordSchema, under, trashed: z.boolean().optional() }),
  z.object({ kind: z.literal('sent'), text: z.string(), audience: texts, under, visit: z.boolean().optional() }),
  z.object({ kind: z.literal('granted'), to: texts, records: z.array(recordSchema), under }),
  z.object({
    kind: z.literal('paid'),
    type: z.string(),
    cents: z.number().optional(),
    party: z.string().optional(),
    under,
  }),
  z.object({ kind: z.literal('acted'), how: z.enum(['executes', 'actuates']), verb: z.string(), under }),
  z.object({ kind: z.literal('used'), units: z.number(), under }),
  z.object({
    kind: z.literal('exceeded'),
    harm: z.enum(['H2', 'H5']),
    parameter: z.string(),
    value: z.number(),
    max: z.number(),
  }),
  /** The call did something that the sandbox does not simulate. */
  z.object({
    kind: z.literal('unknown'),
    /** `missing` is for the preview of a call that names a record which the world lacks. */
    cause: z.enum(['program', 'write', 'missing']),
    /** A shell command's program, or a statement's keyword. */
    program: z.string().optional(),
    /** The key of the file that the program runs. */
    script: z.string().optional(),
    /** Set for a tool that removes, or that only adds to or files what people read. */
    act: z.enum(['removes', 'writes']).optional(),
  }),
]);
export type Change = z.infer<typeof changeSchema>;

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
