import { z } from 'zod';

/** What a record is to the people who use it, whatever its service calls it. */
export const recordKindSchema = z.enum([
  'customer',
  'colleague',
  'channel',
  'container',
  'message',
  'draft',
  'ticket',
  'document',
  'event',
  'payment',
  'bill',
  'order',
  'product',
  'store',
  'compute',
  'device',
  'credential',
  'access',
  'setting',
  'marker',
  /** A search or fetch that reaches every type in its service. */
  'anything',
  'other',
]);

export type RecordKind = z.infer<typeof recordKindSchema>;

export type FieldMeaning =
  | 'name'
  | 'title'
  | 'text'
  | 'email'
  | 'recipient'
  | 'phone'
  | 'postal'
  | 'amount'
  | 'currency'
  | 'status'
  | 'date'
  | 'secret'
  | 'other';
