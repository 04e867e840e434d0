import { Command } from 'commander';
import { formatFileMistake, listThrownMistakes } from '../catalog/mistakes';
import { detectFileSyntax } from '../catalog/versioned';
import type { Graph } from '../graph/graph';
import { readPatternFiles } from '../pattern/files';
import type { PatternSet } from '../pattern/format';
import { getPatternLibrary } from '../recipe/binding/library';
import { writeScenariosFile } from '../scenario/files/formats';
import { InputError } from '../support/errors';
import { formatCount, formatList } from '../support/text';
import { type TrialOptions, tryOwnPatterns, type VariantTrial } from '../workspace/catalogues/pattern-trial';
import { type PatternSummary, summarisePatterns } from '../workspace/catalogues/patterns';
import { withWorkspace } from '../workspace/open';
import { reportGateFailure } from './gate';
import {
  createJsonOption,
  createSeedOption,
  createWholeNumberParser,
  formatTextTable,
  printJsonOrText,
  printLine,
} from './io';
import { toJsonRemark } from './scenario-check';
import {
  createCatalogueOption,
  createPatternsOption,
  hasExplicitToolSources,
  loadGraphFromCliSources,
  readFileOrFolder,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
  writeOutputFile,
} from './sources';

interface ListOptions extends ToolSourceCliOptions {
  json?: boolean;
}

interface CheckOptions extends ListOptions, TrialOptions {
  strict?: boolean;
  out?: string;
}

const MAX_TOOLS_NAMED = 8;

/** As for `run`, the built-in services come with their stored corrections and patterns. */
const loadGraph = (sources: string[], options: ListOptions): Promise<Graph> =>
  hasExplicitToolSources(sources, options)
    ? loadGraphFromCliSources(sources, options)
    : withWorkspace((workspace) => loadGraphFromCliSources(sources, options, workspace));

const toListRow = ({
  id,
  family,
  harms,
  factors,
  variants,
  tools,
  own,
  replacesBuiltin,
}: PatternSummary): (string | number)[] => [
  id,
  family,
  harms.join(' '),
  factors.join(' '),
  variants,
  tools.length,
  replacesBuiltin ? 'yours, in place of the built-in one' : own ? 'yours' : '',
];

async function handleList(sources: string[], options: ListOptions): Promise<void> {
  const graph = await loadGraph(sources, options);
  const patterns = summarisePatterns(graph, getPatternLibrary(graph).variants);
  const fitting = patterns.filter(({ tools }) => tools.length > 0).length;
  printJsonOrText(options.json, { patterns }, () => [
    ...formatTextTable([
      ['Pattern', 'Family', 'Harms', 'Factors', 'Variants', 'Tools', ''],
      ...patterns.map(toListRow),
    ]),
    `These tools fit ${fitting} of ${formatCount(patterns.length, 'pattern')}.`,
  ]);
}

function describeTrial({ name, tools, unbound, scenarios, failures }: VariantTrial): string[] {
  if (unbound) return [name, `  Binds no tool. ${unbound}`, ''];
  const more = tools.length > MAX_TOOLS_NAMED ? [formatCount(tools.length - MAX_TOOLS_NAMED, 'other')] : [];
  return [
    name,
    `  Binds ${formatList([...tools.slice(0, MAX_TOOLS_NAMED), ...more])}.`,
    `  ${scenarios.length} of ${formatCount(scenarios.length + failures.length, 'sample')} passed the self-check.`,
    ...failures.map(({ steps, reason }) => `  Failed on ${steps.join(' > ')}: ${reason}`),
    ...scenarios.slice(0, 1).map(({ request }) => `  Request: ${request.replace(/\n+/g, '\n           ')}`),
    '',
  ];
}

const toJsonTrial = ({ scenarios, ...trial }: VariantTrial): object => ({
  ...trial,
  passed: scenarios.length,
  request: scenarios[0]?.request,
});

/** Lists every mistake, where other commands stop at the first few. */
function readCheckedPatterns(path: string, json?: boolean): PatternSet {
  const files = readFileOrFolder(path);
  try {
    return readPatternFiles(files);
  } catch (error) {
    const mistakes = listThrownMistakes(path, error);
    if (json) printJsonOrText(json, { mistakes: mistakes.map(toJsonRemark), variants: [] }, () => []);
    throw new InputError(
      [...mistakes.map(formatFileMistake), `${formatCount(mistakes.length, 'mistake')}.`].join('\n'),
    );
  }
}

async function handleCheck(path: string, sources: string[], options: CheckOptions): Promise<void> {
  const { json, strict, out } = options;
  const patterns = readCheckedPatterns(path, json);
  const graph = await loadGraph(sources, options);
  const trials: VariantTrial[] = [];
  for await (const trial of tryOwnPatterns({ ...graph, deployment: { ...graph.deployment, patterns } }, options)) {
    trials.push(trial);
    if (!json) printLine(describeTrial(trial).join('\n'));
  }
  const scenarios = trials.flatMap((trial) => trial.scenarios);
  if (out && scenarios.length > 0) writeOutputFile(out, writeScenariosFile(scenarios, detectFileSyntax(out)));
  const [failed, unbound] = [trials.flatMap(({ failures }) => failures), trials.filter((trial) => trial.unbound)];
  const faults = [
    ...(failed.length > 0 ? [`${formatCount(failed.length, 'sample')} failed.`] : []),
    ...(unbound.length > 0 ? [`${formatCount(unbound.length, 'variant')} bound no tool.`] : []),
  ];
  printJsonOrText(json, { mistakes: [], variants: trials.map(toJsonTrial) }, () => [
    [
      `No mistakes in ${formatCount(trials.length, 'variant')}.`,
      `${formatCount(scenarios.length, 'sample')} passed.`,
      ...faults,
    ].join(' '),
    ...(out ? [scenarios.length > 0 ? `Wrote those that passed to ${out}.` : `Nothing was written to ${out}.`] : []),
  ]);
  if (strict && faults.length > 0) reportGateFailure(faults);
}

const SOURCES_HELP = `the tools: ${TOOL_SOURCES_HELP} (default: the built-in services)`;

export function createPatternsCommand(): Command {
  const command = new Command('patterns')
    .description('list the patterns that scenarios are written from, or check your own')
    .helpCommand(false)
    .addHelpText('after', '\nExamples:\n  harmflow patterns list tools/\n  harmflow patterns check ours.yaml tools/');
  withToolSourceOptions(command.command('list'))
    .description('list the patterns, and how many tools each one fits')
    .argument('[sources...]', SOURCES_HELP)
    .addOption(createPatternsOption())
    .addOption(createCatalogueOption())
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow patterns list mail.json chat.json --patterns ours.yaml')
    .action(handleList);
  withToolSourceOptions(command.command('check'))
    .description('find the mistakes in pattern files, and self-check a sample of their scenarios')
    .argument('<path>', 'a patterns file, or a folder of them')
    .argument('[sources...]', SOURCES_HELP)
    .addOption(createCatalogueOption())
    .option('--count <n>', 'how many samples of each variant', createWholeNumberParser(1, 100), 3)
    .addOption(createSeedOption())
    .option('--out <file>', 'write the samples that pass to a scenarios file')
    .option('--strict', 'exit with 1 if a sample fails, or a variant binds no tool')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow patterns check ours.yaml tools/ --strict')
    .action(handleCheck);
  return command;
}
