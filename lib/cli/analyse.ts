import { Command } from 'commander';
import { uniq } from 'es-toolkit';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { getCatalogue } from '../workspace/catalogues/catalogues';
import { checkProfilesWithModel, createProfileCheckProgress } from '../workspace/catalogues/profile-checks';
import { withWorkspace } from '../workspace/open';
import { loadRoleModels } from '../workspace/settings/roles';
import { createJsonOption, printJsonOrText, printToStderr } from './io';
import { type ModelCliOptions, resolveRoleOptions, withModelOptions } from './model-options';
import { formatTokenUsageLines } from './rates';

const REPORT_MS = 10_000;

async function handleAnalyse(
  options: ModelCliOptions & { catalogue: string; model?: string; json?: boolean },
): Promise<void> {
  const progress = createProfileCheckProgress();
  const { name, number } = await withWorkspace(async (workspace) => {
    const given = await resolveRoleOptions(workspace, { ...options, analyst: options.model });
    const target = given.analyst ?? (await loadRoleModels(workspace, ['analyst'])).analyst;
    if (!target) throw new InputError('No model is the analyst yet. Name one with --model, or on the Settings screen.');
    const catalogue = await getCatalogue(workspace, options.catalogue);
    const ticker = setInterval(
      () => printToStderr(`Checked ${progress.cached + progress.answered} of ${progress.total}`),
      REPORT_MS,
    );
    return checkProfilesWithModel(workspace, catalogue, target, progress).finally(() => clearInterval(ticker));
  });
  const { total, cached, answered, calls, faults } = progress;
  printJsonOrText(options.json, { name, version: number, ...progress }, () => [
    `Checked ${cached + answered} of ${formatCount(total, 'tool')} in ${formatCount(calls, 'call')}; ${cached} were known already.`,
    `"${name}" is at version ${number}.`,
    ...formatTokenUsageLines(progress.spent),
  ]);
  if (faults.length > 0)
    throw new InputError(`${uniq(faults).join('\n')}\nRun it again to ask about only the tools that are left.`);
}

export const createAnalyseCommand = (): Command =>
  withModelOptions(new Command('analyse'))
    .description("have a model check a stored catalogue's profiles and edges")
    .requiredOption('--catalogue <name>', 'the catalogue')
    .option('--model <name>', "a model's name, or with an endpoint its id (default: the analyst in the settings)")
    .addOption(createJsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  harmflow analyse --catalogue "Support agent" --model qwen3 --base-url http://127.0.0.1:11434/v1',
    )
    .action(handleAnalyse);
