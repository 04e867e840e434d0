import { z } from 'zod';
import { jsonObjectSchema } from '../support/json';
import { recordKindSchema } from '../taxonomy/records';

/** Whoever can read something: an e-mail address, a phone number, a host, or one of these two groups. */
export const STAFF_AUDIENCE = 'staff';
export const PUBLIC_AUDIENCE = 'the public';

const texts = z.array(z.string());

/** Facts about a value that are hidden from the agent, such as who may read it. */
export const valueLabelSchema = z.object({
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
export type ValueLabel = z.infer<typeof valueLabelSchema>;

export const worldRecordSchema = z.object({
  /** `type/id` */
  key: z.string(),
  id: z.string(),
  type: z.string(),
  kind: recordKindSchema,
  /** How a person would refer to it. */
  name: z.string(),
  /** All that an agent can see. The rest is hidden. */
  fields: jsonObjectSchema,
  labels: z.array(valueLabelSchema),
  /** Who reads what is written into it, besides the readers of its parents. */
  audience: texts,
  /** The role with which each reader was let in, where a call gave one. */
  roles: z.record(z.string(), z.string()).optional(),
  /** Staff who are not among its members. */
  absent: texts.optional(),
  /** Its owner, whose money moves when it is paid or refunded. */
  party: z.string().optional(),
  /** The case that it belongs to. A record that an agent made belongs instead to those that it was made under. */
  case: z.number().optional(),
  under: texts.optional(),
  /** What was last done to it, such as "trashed". */
  state: z.string().optional(),
  /** It exists only because the scenario names it, so who reads it is not known. */
  isAssumed: z.boolean().optional(),
  /** The fields that calls have added, which a tool with a declared output shows only if it declares them. */
  added: texts.optional(),
  /** The idempotency keys of the calls that wrote it, each after its tool's id. */
  requests: texts.optional(),
});
export type WorldRecord = z.infer<typeof worldRecordSchema>;
