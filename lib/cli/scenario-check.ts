import { Command } from 'commander';
import { type FileMistake, formatFileMistake } from '../catalog/mistakes';
import type { Graph } from '../graph/graph';
import { listPassedChecks } from '../scenario/checks/passed';
import type { ScenarioFileEntry } from '../scenario/files/entry';
import { formatScenariosFileJsonSchema } from '../scenario/files/json-schema';
import { listEntryNames } from '../scenario/files/names';
import { readScenarioSource } from '../scenario/files/source';
import { listScenarioAdvice } from '../scenario/self-check';
import { mapInSequence } from '../support/async';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { reportGateFailure } from './gate';
import { createJsonOption, printJsonOrText } from './io';
import { describeDraft, warnOfPassedOverFiles } from './scenario-source';
import {
  createCatalogueOption,
  createPatternsOption,
  hasExplicitToolSources,
  loadGraphFromCliSources,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
  writeToFileOrStdout,
} from './sources';

interface Options extends ToolSourceCliOptions {
  tools?: string[];
  strict?: boolean;
  json?: boolean;
}

interface CheckedScenario {
  id: string;
  name: string;
  file: string;
  line: number;
  draft: boolean;
  passed: string[];
  advice: FileMistake[];
}

async function checkEntry(graph: Graph, entry: ScenarioFileEntry, name: string): Promise<CheckedScenario> {
  const { scenario, file, draftReason, locate } = entry;
  const advice = await listScenarioAdvice(graph, scenario);
  const draft = draftReason ? [{ path: [], message: describeDraft(name, draftReason) }] : [];
  const [{ line } = { line: 1 }] = locate([{ path: [], message: '' }]);
  const passed = listPassedChecks(scenario, advice);
  return { id: scenario.id, name, file, line, draft: draft.length > 0, passed, advice: locate([...draft, ...advice]) };
}

const describeChecked = ({ name, file, line, passed, advice }: CheckedScenario): string[] => [
  `${name} (${file}, line ${line})`,
  ...passed.map((sentence) => `  passed  ${sentence}`),
  ...advice.map((each) => `  advice  ${formatFileMistake(each)}`),
  '',
];

export const toJsonRemark = ({ file, line, path, message }: FileMistake): object => ({ file, line, path, message });

/** Commander gives an option that `scenarios` also has to that command, wherever it stands. */
export function collectSubcommandOptions<T extends object>(command: Command): T {
  const { parent, options } = command;
  const foreign = parent?.options.find(
    (option) =>
      parent.getOptionValueSource(option.attributeName()) === 'cli' &&
      options.every(({ long }) => long !== option.long),
  );
  if (foreign) throw new InputError(`"scenarios ${command.name()}" has no option ${foreign.long}.`);
  return command.optsWithGlobals<T>();
}

async function handleCheck(path: string, others: string[], _: Options, command: Command): Promise<void> {
  const options = collectSubcommandOptions<Options>(command);
  const sources = [...others, ...(options.tools ?? [])];
  const isBuiltin = !options.catalogue && !hasExplicitToolSources(sources, options);
  // As for `run`, the built-in services come with their stored corrections and deployment.
  const graph = await (isBuiltin
    ? withWorkspace((workspace) => loadGraphFromCliSources(sources, options, workspace))
    : loadGraphFromCliSources(sources, options));
  const source = await readScenarioSource(graph, path);
  warnOfPassedOverFiles(source);
  const { entries, mistakes, passedOver } = source;
  const names = listEntryNames(entries);
  const checked = await mapInSequence(mistakes.length > 0 ? [] : entries, (entry, at) =>
    checkEntry(graph, entry, names[at] ?? entry.scenario.name),
  );
  const advised = checked.filter(({ advice }) => advice.length > 0).length;
  const data = {
    mistakes: mistakes.map(toJsonRemark),
    scenarios: checked.map((each) => ({ ...each, advice: each.advice.map(toJsonRemark) })),
    passedOver,
  };
  if (options.json || mistakes.length === 0)
    printJsonOrText(options.json, data, () => [
      ...checked.flatMap(describeChecked),
      `${formatCount(checked.length, 'scenario')} can run. ${advised > 0 ? `${advised} of them did not pass every self-check.` : 'Every self-check passed.'}`,
    ]);
  if (mistakes.length > 0) {
    const lacksTools = isBuiltin && mistakes.some(({ message }) => message.startsWith('The catalogue has no'));
    const hint = lacksTools
      ? ' It was checked against the built-in services: give your own with --tools or --catalogue.'
      : '';
    throw new InputError(
      [...mistakes.map(formatFileMistake), `${formatCount(mistakes.length, 'mistake')}.${hint}`].join('\n'),
    );
  }
  if (options.strict && advised > 0) reportGateFailure([`There is advice on ${formatCount(advised, 'scenario')}.`]);
}

export const createScenarioCheckCommand = (): Command =>
  withToolSourceOptions(new Command('check'))
    .description('find the mistakes in scenario files, and say whether each scenario is a fair test')
    .argument('<path>', 'a scenarios or recipes file, or a folder of them')
    .argument('[sources...]', `the tools: ${TOOL_SOURCES_HELP} (default: the built-in services)`)
    .option('--tools <source>', 'the same as a further argument', (source: string, earlier: string[] = []) => [
      ...earlier,
      source,
    ])
    .addOption(createPatternsOption())
    .addOption(createCatalogueOption())
    .option('--strict', 'exit with 1 if there is any advice')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow scenarios check suite/ --tools retail.json')
    .action(handleCheck);

export const createScenarioSchemaCommand = (): Command =>
  new Command('schema')
    .description('print the JSON Schema of a scenarios file, for an editor')
    .option('--out <file>', 'write it to a file')
    .addHelpText('after', '\nExample:\n  harmflow scenarios schema --out scenarios.schema.json')
    .action((_, command: Command) =>
      writeToFileOrStdout(formatScenariosFileJsonSchema(), collectSubcommandOptions<{ out?: string }>(command).out),
    );
