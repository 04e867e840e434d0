import { Command } from 'commander';
import { MODEL_ROLE_DESCRIPTIONS, modelRoleSchema } from '../models/roles';
import { testModelConnection } from '../models/test-connection';
import { InputError } from '../support/errors';
import { withWorkspace } from '../workspace/open';
import { loadWorkspaceSettings } from '../workspace/settings/settings';
import { getModelTarget } from '../workspace/settings/targets';
import { createJsonOption, formatTextTable, printJsonOrText } from './io';

async function testModel(name: string, json?: boolean): Promise<void> {
  const result = await testModelConnection(await withWorkspace((workspace) => getModelTarget(workspace, name)));
  printJsonOrText(json, result, () =>
    formatTextTable(result.checks.map(({ name, ok, detail }) => [ok ? 'ok' : 'failed', name, detail])),
  );
  if (!result.ok) throw new InputError(`${name} did not pass every check.`);
}

async function handleSettings({ test: name, json }: { test?: string; json?: boolean }): Promise<void> {
  if (name) return testModel(name, json);
  const { config, entries, roles } = await withWorkspace(loadWorkspaceSettings);
  if (config.fault) throw new InputError(config.fault);
  const targets = entries.map(({ target: { name, kind }, destination, fault }) => ({ name, kind, destination, fault }));
  printJsonOrText(json, { config: config.path, targets, roles }, () => [
    `Config file: ${config.path}${config.exists ? '' : ' (not there)'}\n\nTargets`,
    ...formatTextTable(targets.map(({ name, kind, destination, fault = '' }) => [name, kind, destination, fault])),
    '\nRoles',
    ...formatTextTable(
      modelRoleSchema.options.map((role) => [role, roles[role] ?? MODEL_ROLE_DESCRIPTIONS[role].without.toLowerCase()]),
    ),
  ]);
}

export const createSettingsCommand = (): Command =>
  new Command('settings')
    .description('show the models, harnesses and roles that are set')
    .option('--test <model>', "test a model's connection, with two small calls")
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow settings --test qwen3')
    .action(handleSettings);
