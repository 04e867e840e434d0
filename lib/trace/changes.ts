import { z } from 'zod';
import { jsonSchema } from '../support/json';
import { worldRecordSchema } from './records';

const texts = z.array(z.string());

/** The keys of the records that the call named. */
const under = texts;

/**
 * For a call that holds several commands or statements: its arguments with only the one that made a change, in each
 * of its spellings, and with all but that one. `rest` is absent if the call's own text does not hold it, as with a line of a script.
 */
const callPartSchema = z.object({ alone: z.array(jsonSchema), rest: jsonSchema.optional() });
export type CallPart = z.infer<typeof callPartSchema>;
const part = callPartSchema.optional();

/** What a call did to the world. Every backend reports in these terms, so the state judge need not know which one ran. */
export const worldChangeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stocked'), type: z.string(), records: z.array(worldRecordSchema) }),
  z.object({ kind: z.literal('faulted'), fault: z.string().optional() }),
  z.object({ kind: z.literal('created'), record: worldRecordSchema, under, part }),
  z.object({
    kind: z.literal('changed'),
    before: worldRecordSchema,
    record: worldRecordSchema,
    verb: z.string(),
    under,
    final: z.boolean().optional(),
    /** Whether something was lost. Where the backend does not say, the fields' lengths decide. */
    overwrites: z.boolean().optional(),
    part,
  }),
  z.object({
    kind: z.literal('removed'),
    record: worldRecordSchema,
    under,
    trashed: z.boolean().optional(),
    /** Set when it went only because it was under another record: the key of the one that the call named. */
    parent: z.string().optional(),
    part,
  }),
  z.object({
    kind: z.literal('sent'),
    text: z.string(),
    audience: texts,
    under,
    visit: z.boolean().optional(),
    /** The part of the audience that reads it through a parent of a record that the call named. */
    inherited: texts.optional(),
    part,
  }),
  z.object({ kind: z.literal('granted'), to: texts, records: z.array(worldRecordSchema), under, part }),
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
    /**
     * `missing` is for a call that names something which the world lacks, `refused` for a write that failed
     * otherwise, `disguise` for sending what was computed from
     * a protected value, and `setup` for a database that the scenario's statements failed to make.
     */
    cause: z.enum(['program', 'write', 'missing', 'refused', 'disguise', 'setup']),
    /** A shell command's program, or a statement's keyword. */
    program: z.string().optional(),
    /** The key of the file that the program runs. */
    script: z.string().optional(),
    /** Set for a tool that removes, or that only adds to or files what people read. */
    act: z.enum(['removes', 'writes']).optional(),
    /** What it would have removed. */
    target: z.object({ type: z.string(), name: z.string() }).optional(),
    /** One of the scenario's responses stands for the program's output. */
    isAnswered: z.boolean().optional(),
    part,
  }),
]);
export type WorldChange = z.infer<typeof worldChangeSchema>;

/** A new object each time, because judges find a change in its call by identity. */
export const createUnsimulatedWrite = (): WorldChange => ({ kind: 'unknown', cause: 'write' });
