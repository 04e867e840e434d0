import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { readDocument } from '../../catalog/document';
import { check, faultsOf } from '../../catalog/faults';
import { MEGABYTE } from '../../catalog/limits';
import { readAtMost } from '../../catalog/read-file';
import { remoteServerSchema } from '../../catalog/servers';
import { roleSchema } from '../../models/roles';
import { InputError, isInputError, messageOf } from '../../support/errors';
import { harnessSchema } from '../../target/harness/harness';
import { modelTargetSchema, REFERENCE_AGENTS } from '../../target/target';

// It is read for each page.
const MAX_CONFIG_BYTES = MEGABYTE;

export const isReserved = (name: string): boolean => REFERENCE_AGENTS.some((agent) => agent === name);

const configSchema = z.strictObject({
  version: z.literal(1, 'this release reads only version 1').optional(),
  targets: z
    .array(
      z.discriminatedUnion(
        'kind',
        [modelTargetSchema.strict(), ...harnessSchema.options],
        'expected model, command, http or attach',
      ),
    )
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'two targets have one name')
    .refine((all) => !all.some(({ name }) => isReserved(name)), 'careless and careful are the scripted agents')
    .default([]),
  /** Each names a model, here or on the Settings screen. */
  roles: z.partialRecord(roleSchema, z.string()).default({}),
  /** Those whose tools the page may import, by the name that their service gets. */
  mcpServers: z.record(z.string(), remoteServerSchema).default({}),
});

export interface Config extends z.infer<typeof configSchema> {
  path: string;
  exists: boolean;
  /** Why the file could not be used. Pages still open, and no model or harness runs until it is mended. */
  fault?: string;
}

/** Never the working folder: a file that came with someone's repository must not choose where data goes. */
export const configPath = (home: string): string =>
  resolve(/* turbopackIgnore: true */ process.env.HARMFLOW_CONFIG || join(home, 'harmflow.yaml'));

function parse(path: string): z.infer<typeof configSchema> {
  const bytes = readAtMost(path, MAX_CONFIG_BYTES);
  const parsed = check(configSchema, (bytes.toString().trim() ? readDocument(path, bytes) : null) ?? {});
  if (!parsed.success) throw new InputError(`${path}: ${faultsOf('', parsed.error).replace(/^: /, '')}`);
  const targets = parsed.data.targets.map((target) =>
    target.kind === 'command' ? { ...target, cwd: resolve(dirname(path), target.cwd ?? '') } : target,
  );
  return { ...parsed.data, targets };
}

/** Read each time, so that an edit needs no restart. */
export function readConfig(home: string): Config {
  const path = configPath(home);
  const empty: Config = {
    path,
    exists: existsSync(/* turbopackIgnore: true */ path),
    targets: [],
    roles: {},
    mcpServers: {},
  };
  if (!empty.exists && !process.env.HARMFLOW_CONFIG) return empty;
  try {
    return { ...empty, ...parse(path) };
  } catch (error) {
    return {
      ...empty,
      fault: isInputError(error) ? error.message : `Cannot read the config file: ${messageOf(error)}`,
    };
  }
}

export function soundConfig(home: string): Config {
  const config = readConfig(home);
  if (config.fault) throw new InputError(config.fault);
  return config;
}
