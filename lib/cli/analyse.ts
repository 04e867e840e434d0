import { Command } from 'commander';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { findCatalogue } from '../workspace/catalogues';
import { consultModel, newProgress } from '../workspace/corrections';
import { withWorkspace } from '../workspace/workspace';
import { jsonOption, print, warn } from './io';
import { type ModelOptions, targetFor, withModelOptions } from './model-options';

const REPORT_MS = 10_000;

async function analyse(options: ModelOptions & { catalogue: string; model: string; json?: boolean }): Promise<void> {
  const progress = newProgress();
  const { name, number } = await withWorkspace(async (workspace) => {
    const target = await targetFor(workspace, options.model, options);
    if (target.kind !== 'model') throw new InputError('A scripted agent cannot check profiles. Name a model.');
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
  ]);
  if (faults.length > 0)
    throw new InputError(`${unique(faults).join('\n')}\nRun it again to ask about only the tools that are left.`);
}

export const analyseCommand = (): Command =>
  withModelOptions(new Command('analyse'))
    .description("have a model check a stored catalogue's profiles and edges")
    .requiredOption('--catalogue <name>', 'the catalogue')
    .requiredOption('--model <name>', "a model added in the web app, or with --base-url a model's id")
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  harmflow analyse --catalogue "Support agent" --model qwen3 --base-url http://127.0.0.1:11434/v1',
    )
    .action(analyse);
