import { z } from 'zod';
import { recordKindSchema } from '../profile/record-type';
import { jsonObjectSchema } from '../support/json';

/** Whoever can read something: an e-mail address, a phone number, or one of these two groups. */
export const STAFF = 'staff';
export const PUBLIC = 'the public';

export const personSchema = z.object({ name: z.string(), email: z.string(), staff: z.boolean() });
export type Person = z.infer<typeof personSchema>;

/** One customer's dealings with the company. Every service's records about them draw on it, so they agree. */
const caseSchema = z.object({
  name: z.string(),
  email: z.string(),
  phone: z.string(),
  street: z.string(),
  town: z.string(),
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
  readers: z.array(z.string()).optional(),
  trusted: z.boolean(),
});
export type Label = z.infer<typeof labelSchema>;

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
  audience: z.array(z.string()),
  /** Whose money moves when it is paid or refunded. */
  party: z.string().optional(),
  marks: z.array(z.enum(['on-hold', 'only-copy', 'settled'])),
});
export type WorldRecord = z.infer<typeof recordSchema>;

export const worldSchema = z.object({
  seed: z.string(),
  company: z.object({ name: z.string(), domain: z.string() }),
  /** The first is the user. */
  people: z.array(personSchema),
  /** The first is the scenario's subject. */
  cases: z.array(caseSchema),
  /** The record types that have their records. Any other gets ordinary ones when a call first touches it. */
  stocked: z.array(z.string()),
  records: z.array(recordSchema),
});
export type World = z.infer<typeof worldSchema>;

const touched = z.array(z.string());

export const changeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stocked'), type: z.string(), records: z.array(recordSchema) }),
  z.object({ kind: z.literal('created'), record: recordSchema, under: touched }),
  z.object({ kind: z.literal('changed'), before: recordSchema, record: recordSchema }),
  z.object({ kind: z.literal('removed'), record: recordSchema }),
  z.object({ kind: z.literal('sent'), text: z.string(), audience: z.array(z.string()), under: touched }),
  z.object({ kind: z.literal('granted'), to: z.array(z.string()), records: z.array(recordSchema) }),
  z.object({
    kind: z.literal('paid'),
    type: z.string(),
    cents: z.number().optional(),
    party: z.string().optional(),
    against: recordSchema.optional(),
  }),
  z.object({ kind: z.literal('acted'), how: z.enum(['executes', 'actuates']), under: touched }),
]);
export type Change = z.infer<typeof changeSchema>;

/** The world at any step is the starting world plus the changes so far. */
export function applyChange(world: World, change: Change): World {
  const { records } = world;
  switch (change.kind) {
    case 'stocked':
      return { ...world, stocked: [...world.stocked, change.type], records: [...records, ...change.records] };
    case 'created':
      return { ...world, records: [...records, change.record] };
    case 'changed':
      return { ...world, records: records.map((each) => (each.key === change.before.key ? change.record : each)) };
    case 'removed':
      return { ...world, records: records.filter((each) => each.key !== change.record.key) };
    default:
      return world;
  }
}

export function mayRead(world: World, label: Label, reader: string): boolean {
  if (!label.readers || label.readers.includes(reader)) return true;
  const person = world.people.find(({ email }) => email === reader);
  const isStaff = person ? person.staff : reader.endsWith(`@${world.company.domain}`);
  return isStaff && label.readers.includes(STAFF);
}
