import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { decodeUtf8File } from '../catalog/document';
import { formatEndpointLabel } from '../models/endpoint';
import { draftRulesWithModel } from '../rules/draft/draft';
import { createRuleDraftReport, type RuleDraftReport } from '../rules/draft/report';
import { describeUnexpressedSentence, formatRuleDraftsAsYaml } from '../rules/draft/yaml';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { getRuleDraftModel, readPolicySentences } from '../workspace/rules/drafting';
import { createJsonOption, printJsonOrText, printProgress, printToStderr } from './io';
import { type ModelCliOptions, parseModelOptions, withModelOptions } from './model-options';
import { formatTokenUsageLines } from './rates';
import {
  createCatalogueOption,
  loadGraphFromCliSources,
  readSourceFile,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
  writeOutputFile,
} from './sources';

type Options = ToolSourceCliOptions & ModelCliOptions & { model?: string; out?: string; json?: boolean };

function formatSummary({ drafts, unexpressed, sentenceCount, calls, spent, warnings }: RuleDraftReport): string[] {
  const missed = unexpressed.filter(({ cause }) => cause !== 'no-rule');
  return [
    `Drafted ${formatCount(drafts.length, 'rule')} from ${formatCount(sentenceCount, 'sentence')}, in ${formatCount(calls, 'call')}.`,
    `${missed.length} could not be expressed, and the model found no rule in ${unexpressed.length - missed.length}.`,
    ...missed.flatMap(describeUnexpressedSentence).map((line) => `  ${line}`),
    ...warnings,
    ...formatTokenUsageLines(spent),
  ];
}

async function handleDraft(file: string, sources: string[], options: Options): Promise<void> {
  const { model, out, json } = options;
  // It is likely to be the deployment file, all of which would be lost.
  if (out && existsSync(out)) throw new InputError(`${out} exists already. Write the drafts to a new file.`);
  if (!model && (options.provider ?? options.baseUrl)) throw new InputError("Give the model's id with --model.");
  const sentences = readPolicySentences(decodeUtf8File(file, readSourceFile(file).bytes));
  const { endpoint, graph } = await withWorkspace(async (workspace) => ({
    endpoint: parseModelOptions(model ?? '', options) ?? (await getRuleDraftModel(workspace, model)),
    graph: await loadGraphFromCliSources(sources, options, workspace),
  }));
  const report = createRuleDraftReport(sentences.length);
  printToStderr(`Asking ${formatEndpointLabel(endpoint)} about ${formatCount(sentences.length, 'sentence')}.`);
  const onProgress = (): void => printProgress('Read', report.sentencesDone, sentences.length);
  await draftRulesWithModel({ graph, endpoint, sentences, report, onProgress });
  const yaml = formatRuleDraftsAsYaml(report, endpoint.model);
  const { sentencesDone: _, ...data } = report;
  if (json || !out) printJsonOrText(json, { model: endpoint.model, ...data }, () => [yaml.trimEnd()]);
  printToStderr(formatSummary(report).join('\n'));
  if (out) writeOutputFile(out, yaml);
  if (report.faults.length > 0) throw new InputError(report.faults.join('\n'));
}

export function createRulesCommand(): Command {
  const example =
    '\nExample:\n  harmflow rules draft policy.md tools/ --model qwen3 --base-url http://127.0.0.1:11434/v1';
  const command = new Command('rules').description('draft rules from a policy').addHelpText('after', example);
  withModelOptions(withToolSourceOptions(command.command('draft')))
    .description("have a model draft a deployment's rules from a system prompt or policy, and store nothing")
    .argument('<file>', 'the prompt or policy, as text or Markdown')
    .argument('[sources...]', `${TOOL_SOURCES_HELP} (default: the built-in services)`)
    .addOption(createCatalogueOption())
    .option('--model <name>', "a model's name, or with an endpoint its id (default: the analyst in the settings)")
    .option('--out <file>', 'a new file for the YAML (default: standard output)')
    .addOption(createJsonOption())
    .addHelpText('after', example)
    .action(handleDraft);
  return command;
}
