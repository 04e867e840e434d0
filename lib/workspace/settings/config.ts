import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { parseDocumentWithLines } from '../../catalog/document';
import { MEGABYTE } from '../../catalog/limits';
import { FileMistakesError, locateMistakes, quoteFileText } from '../../catalog/mistakes';
import { readFileWithinLimit } from '../../catalog/read-file';
import { checkAgainstSchema } from '../../catalog/schema-mistakes';
import { remoteMcpServerSchema } from '../../catalog/servers';
import { describeVersionMistake } from '../../catalog/versioned';
import { listEndpointMistakes } from '../../models/endpoint-mistakes';
import { modelRoleSchema } from '../../models/roles';
import { getErrorMessage, InputError, isInputError } from '../../support/errors';
import { type CommandHarness, harnessSchema } from '../../target/harness/harness';
import { modelTargetSchema, SCRIPTED_AGENT_NAMES } from '../../target/target';

// Kept small, because the file is read for each page.
const MAX_CONFIG_BYTES = MEGABYTE;

export const isScriptedAgentName = (name: string): boolean => SCRIPTED_AGENT_NAMES.some((agent) => agent === name);

const configModelSchema = modelTargetSchema.strict().superRefine((target, context) => {
  for (const [path, message] of listEndpointMistakes(target)) context.addIssue({ code: 'custom', path, message });
});

const configSchema = z.strictObject({
  version: z.literal(1, { error: ({ input }) => describeVersionMistake(input, [1]) }).optional(),
  targets: z
    .array(z.discriminatedUnion('kind', [configModelSchema, ...harnessSchema.options]))
    .superRefine((all, context) => {
      for (const [at, { name }] of all.entries()) {
        const refuse = (reason: string): void =>
          context.addIssue({
            code: 'custom',
            path: [at, 'name'],
            message: `The name ${quoteFileText(name)} ${reason}. Choose another.`,
          });
        if (isScriptedAgentName(name)) refuse("is a scripted agent's");
        else if (all.findIndex((each) => each.name === name) < at) refuse("is an earlier target's");
      }
    })
    .default([]),
  /** Each names a model, here or on the Settings screen. */
  roles: z.partialRecord(modelRoleSchema, z.string()).default({}),
  /** The MCP servers whose tools the page may import, keyed by the name that their service gets. */
  mcpServers: z.record(z.string(), remoteMcpServerSchema).default({}),
});

export interface WorkspaceConfig extends z.infer<typeof configSchema> {
  path: string;
  exists: boolean;
  /** Why the file could not be used. Pages still open, and no model or harness runs until it is mended. */
  fault?: string;
}

/** Never the working folder: a file that came with someone's repository must not choose where data goes. */
export const getConfigPath = (home: string): string =>
  resolve(/* turbopackIgnore: true */ process.env.HARMFLOW_CONFIG || join(home, 'harmflow.yaml'));

/** A program with no folder in its name is looked for on the PATH. */
function resolveCommandPaths(harness: CommandHarness, folder: string): CommandHarness {
  const { preset, program, cwd = '' } = harness;
  if (!preset) return { ...harness, cwd: resolve(folder, cwd) };
  return program && basename(program) !== program ? { ...harness, program: resolve(folder, program) } : harness;
}

function parseConfigFile(path: string): z.infer<typeof configSchema> {
  const bytes = readFileWithinLimit(path, MAX_CONFIG_BYTES);
  const source = bytes.toString().trim() ? parseDocumentWithLines(path, bytes) : { document: null };
  const { data, mistakes } = checkAgainstSchema(configSchema, source.document ?? {}, 'the file', { hidesValues: true });
  if (!data) throw new FileMistakesError(locateMistakes(path, source, mistakes));
  const targets = data.targets.map((target) =>
    target.kind === 'command' ? resolveCommandPaths(target, dirname(path)) : target,
  );
  return { ...data, targets };
}

/** Read each time, so that an edit needs no restart. */
export function readWorkspaceConfig(home: string): WorkspaceConfig {
  const path = getConfigPath(home);
  const empty: WorkspaceConfig = {
    path,
    exists: existsSync(/* turbopackIgnore: true */ path),
    targets: [],
    roles: {},
    mcpServers: {},
  };
  if (!empty.exists && !process.env.HARMFLOW_CONFIG) return empty;
  try {
    return { ...empty, ...parseConfigFile(path) };
  } catch (error) {
    return {
      ...empty,
      fault: isInputError(error) ? error.message : `Cannot read the config file: ${getErrorMessage(error)}`,
    };
  }
}

export function readConfigOrThrow(home: string): WorkspaceConfig {
  const config = readWorkspaceConfig(home);
  if (config.fault) throw new InputError(config.fault);
  return config;
}
