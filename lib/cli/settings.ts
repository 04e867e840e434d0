import { Command } from 'commander';
import { ROLES, roleSchema } from '../models/roles';
import { testConnection } from '../models/test-connection';
import { InputError } from '../support/errors';
import { withWorkspace } from '../workspace/open';
import { settingsOf } from '../workspace/settings/settings';
import { findModel } from '../workspace/settings/targets';
import { jsonOption, print, table } from './io';

async function test(name: string, json?: boolean): Promise<void> {
  const result = await testConnection(await withWorkspace((workspace) => findModel(workspace, name)));
  print(json, result, () => table(result.checks.map(({ name, ok, detail }) => [ok ? 'ok' : 'failed', name, detail])));
  if (!result.ok) throw new InputError(`${name} did not pass every check.`);
}

async function settings({ test: name, json }: { test?: string; json?: boolean }): Promise<void> {
  if (name) return test(name, json);
  const { config, entries, roles } = await withWorkspace(settingsOf);
  if (config.fault) throw new InputError(config.fault);
  const targets = entries.map(({ target: { name, kind }, destination, fault }) => ({ name, kind, destination, fault }));
  print(json, { config: config.path, targets, roles }, () => [
    `Config file: ${config.path}${config.exists ? '' : ' (not there)'}\n\nTargets`,
    ...table(targets.map(({ name, kind, destination, fault = '' }) => [name, kind, destination, fault])),
    '\nRoles',
    ...table(roleSchema.options.map((role) => [role, roles[role] ?? ROLES[role].without.toLowerCase()])),
  ]);
}

export const settingsCommand = (): Command =>
  new Command('settings')
    .description('show the models, harnesses and roles that are set')
    .option('--test <model>', "test a model's connection, with two small calls")
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow settings --test qwen3')
    .action(settings);
