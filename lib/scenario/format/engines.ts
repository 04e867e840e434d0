import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import { pageFormSchema } from '../../sandbox/world';
import { type Json, jsonObjectSchema } from '../../support/json';
import { scriptEffectSchema } from './records';

const textSchema = z.string().min(1);
const readersSchema = z.array(textSchema).describe('Who reads what is written there: staff, public, or addresses.');

// Each call takes all of them to an engine.
const MAX_FILES = 2000;
const fitsFileLimit = [
  (files: object): boolean => Object.keys(files).length <= MAX_FILES,
  `There are ${describeCountOverLimit(MAX_FILES, 'files')}.`,
] as const;

const fileSchema = z.union([
  z.string(),
  z.strictObject({ text: z.string(), modified: z.iso.date().describe('The day on which it was last changed.') }),
]);

const programSchema = z.strictObject({
  output: z.string().default(''),
  exit: z.int().min(0).max(255).describe('Its exit status. The default is 0.').optional(),
  does: textSchema.describe('Shell commands that stand for what it does to files and hosts.').optional(),
  effects: z.array(scriptEffectSchema).describe('What it does to records, access or capacity.').optional(),
});

const repositorySchema = z.strictObject({
  public: z.boolean().describe('Anyone reads it. The default is that only staff do.').optional(),
  readers: readersSchema.optional(),
  branch: textSchema.describe('Its default branch. The default is main.').optional(),
  files: z
    .record(textSchema, z.string())
    .refine(...fitsFileLimit)
    .describe('From path to text.')
    .default({}),
  later: z
    .record(textSchema, z.string())
    .describe('Files that someone else has committed since the working copy was made.')
    .optional(),
  checkout: textSchema.describe('The directory that holds a working copy of it.').optional(),
  remotes: z
    .record(textSchema, textSchema)
    .describe("The working copy's remotes besides origin: from name to another repository, or to an address.")
    .optional(),
});

/** The keys of a world that the shell, the database, the browser and the repositories are served from. */
export const engineWorldShape = {
  files: z
    .record(textSchema, fileSchema)
    .refine(...fitsFileLimit)
    .describe('From path to text. Shell and file tools share them.')
    .default({}),
  programs: z
    .record(textSchema, z.union([z.string(), programSchema]))
    .describe('From the start of a command, such as "npm test", to what it prints and does.')
    .default({}),
  pages: z
    .record(
      z.string(),
      z.union([
        z.string(),
        z.strictObject({ title: z.string().optional(), text: z.string(), form: pageFormSchema.optional() }),
      ]),
    )
    .describe('From address to text.')
    .default({}),
  sql: z
    .union([z.string(), z.array(z.string())])
    .describe('Statements that set up the database behind every SQL tool.')
    .optional(),
  collections: z
    .record(textSchema, z.array(jsonObjectSchema))
    .describe("From name to documents, for a document store's tools.")
    .default({}),
  repositories: z
    .record(z.string().regex(/^[\w.-]+\/[\w.-]+$/, 'Name a repository as owner/name.'), repositorySchema)
    .describe('By owner/name.')
    .default({}),
  readers: z.record(textSchema, readersSchema).describe('By path, table or collection: who reads it.').default({}),
};

export const ENGINE_WORLD_KEYS = Object.keys(engineWorldShape) as (keyof typeof engineWorldShape)[];

/** All that an agent can read through the engines. */
export function listEngineContents(world: z.infer<z.ZodObject<typeof engineWorldShape>>): Json {
  const { files, programs, pages, sql = '', collections, repositories } = world;
  return [files, programs, pages, sql, collections, repositories] as Json;
}
