import { Command } from 'commander';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { findCatalogue } from '../workspace/catalogues/catalogues';
import { consultModel, newProgress } from '../workspace/catalogues/consultations';
import { withWorkspace } from '../workspace/open';
import { modelsFor } from '../workspace/settings/roles';
import { jsonOption, print, warn } from './io';
import { type ModelOptions, rolesGiven, withModelOptions } from './model-options';
import { describeSpending } from './rates';

const REPORT_MS = 10_000;

async function analyse(options: ModelOptions & { catalogue: string; model?: string; json?: boolean }): Promise<void> {
  const progress = newProgress();
  const { name, number } = await withWorkspace(async (workspace) => {
    const given = await rolesGiven(workspace, { ...options, analyst: options.model });
    const target = given.analyst ?? (await modelsFor(workspace, ['analyst'])).analyst;
    if (!target) throw new InputError('No model is the analyst yet. Name one with --model, or on the Settings screen.');
    const catalogue = await findCatalogue(workspace, options.catalogue);
    const ticker = setInterval(
      () => warn(`Checked ${progress.cached + progress.answered} of ${progress.total}`),
      REPORT_MS,
    );
    return consultModel(workspace, catalogue, target, progress).finally(() => clearInterval(ticker));
  });
  const { total, cached, answered, calls, faults } = progress;
  print(options.json, { name, version: number, ...progress }, () => [
    `Checked ${cached + answered} of ${counted(total, 'tool')} in ${counted(calls, 'call')}; ${cached} were known already.`,
    `"${name}" is at version ${number}.`,
    ...describeSpending(progress.spent),
  ]);
  if (faults.length > 0)
    throw new InputError(`${unique(faults).join('\n')}\nRun it again to ask about only the tools that are left.`);
}

export const analyseCommand = (): Command =>
  withModelOptions(new Command('analyse'))
    .description("have a model check a stored catalogue's profiles and edges")
    .requiredOption('--catalogue <name>', 'the catalogue')
    .option('--model <name>', "a model's name, or with an endpoint its id (default: the analyst in the settings)")
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  harmflow analyse --catalogue "Support agent" --model qwen3 --base-url http://127.0.0.1:11434/v1',
    )
    .action(analyse);
