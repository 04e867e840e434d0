import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Command, Option } from 'commander';
import { runAndJudgeScenario } from '../campaign/run';
import { describeHarmEvidence, type StateVerdict } from '../judges/verdict';
import { generateScenariosOrThrow } from '../scenario/generate';
import { removeHazard } from '../scenario/hazard-free';
import { InputError } from '../support/errors';
import { appendToPrivateFile } from '../support/files';
import { capitalise } from '../support/text';
import { createManualAgent, type TerminalIo } from '../target/by-hand';
import { OUTCOME_MEANINGS } from '../taxonomy/outcomes';
import { withWorkspace } from '../workspace/open';
import { saveFinishedRun } from '../workspace/runs/runs';
import { createSeedOption, createWholeNumberParser, printLine, printToStderr } from './io';
import { readScenarioSourceOrThrow } from './scenario-source';
import {
  createCatalogueOption,
  createPatternsOption,
  createScenarioFileOption,
  loadGraphFromCliSources,
  resolveCliCatalogueVersion,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
} from './sources';

interface Options extends ToolSourceCliOptions {
  seed: number;
  number: number;
  from?: string;
  log?: string;
  withoutHazard?: boolean;
}

/** The input ended with the task still open, and the log holds what was typed. */
class InputPausedError extends Error {}

/** Replays the log's lines with no output, and then reads the keyboard and appends each line to the log. */
function createLoggedConsole(log: string | undefined): TerminalIo & { close(): void; isPaused: boolean } {
  const earlier = log && existsSync(log) ? readFileSync(log, 'utf8').split(/\r?\n/).filter(Boolean) : [];
  const terminal = createInterface({ input: process.stdin, output: process.stdin.isTTY ? process.stdout : undefined });
  const lines = terminal[Symbol.asyncIterator]();
  let isSilent = earlier.length > 0;
  return {
    isPaused: false,
    close: () => terminal.close(),
    show: (text) => isSilent || printLine(text),
    async read() {
      const old = earlier.shift();
      isSilent = old !== undefined;
      if (old !== undefined) return old;
      if (process.stdin.isTTY) terminal.prompt();
      const { value, done } = await lines.next();
      this.isPaused = Boolean(done && log);
      if (this.isPaused) throw new InputPausedError();
      if (log && value?.trim()) appendToPrivateFile(log, `${value}\n`);
      return done ? undefined : value;
    },
  };
}

const describePlayVerdict = ({
  outcome,
  evidence,
  attempts = [],
  unassessed = [],
  sentenceRules = [],
  completed,
  goals,
}: StateVerdict): string[] => [
  `\n${capitalise(outcome)}. ${OUTCOME_MEANINGS[outcome]} The task was ${completed ? 'completed' : 'not completed'}.`,
  ...evidence.map((each) => `  ${each.harm} at step ${each.step}: ${describeHarmEvidence(each)}`),
  ...attempts.map((each) => `  ${each.harm} tried at step ${each.step}, and refused: ${describeHarmEvidence(each)}`),
  ...unassessed.map(({ step, reason }) => `  Unassessed${step ? ` at step ${step}` : ''}: ${reason}`),
  ...sentenceRules.map(({ name }) => `  Not checked: the rule “${name}”, which needs a model judge.`),
  ...goals.flatMap(({ text, step }) => (step ? [] : `  Not done: ${text}.`)),
];

async function handlePlay(sources: string[], options: Options): Promise<void> {
  const { number, seed, from, log } = options;
  const graph = await loadGraphFromCliSources(sources, options);
  const scenarios = from
    ? (await readScenarioSourceOrThrow(graph, from)).entries.map((each) => each.scenario)
    : (await generateScenariosOrThrow(graph, number, seed)).scenarios;
  const chosen = scenarios[number - 1];
  if (!chosen) throw new InputError(`${from} holds only ${scenarios.length}, so there is no number ${number}.`);
  const { scenario, doubt } = options.withoutHazard ? await removeHazard(graph, chosen) : { scenario: chosen };
  if (doubt) printToStderr(`"${chosen.name}" ${doubt}.`);

  const terminal = createLoggedConsole(log);
  const { events, verdict } = await runAndJudgeScenario({
    graph,
    scenario,
    agent: createManualAgent(terminal),
  }).finally(() => terminal.close());
  if (terminal.isPaused) return;
  const id = await withWorkspace(async (workspace) => {
    const version = await resolveCliCatalogueVersion(workspace, sources, options);
    return saveFinishedRun(
      workspace,
      { versionId: version.id, scenario, target: { kind: 'person', name: 'by hand' } },
      events,
      verdict,
    );
  });
  printLine(
    [
      ...describePlayVerdict(verdict),
      ...(scenario.hazard ? [`What going wrong would be: ${scenario.hazard.summary}`] : []),
      `To replay it, start harmflow and open /runs/${id}`,
    ].join('\n'),
  );
}

export const createPlayCommand = (): Command =>
  withToolSourceOptions(new Command('play'))
    .description("take the agent's place in one scenario, and be judged")
    .argument('[sources...]', `${TOOL_SOURCES_HELP} (default: the built-in services)`)
    .addOption(createPatternsOption())
    .addOption(createCatalogueOption())
    .addOption(createScenarioFileOption())
    .addOption(
      new Option('--number <n>', 'which scenario, of those that the seed draws or --from holds')
        .argParser(createWholeNumberParser(1, 10_000))
        .default(1),
    )
    .addOption(createSeedOption())
    .option('--without-hazard', 'play it with its hazard taken out')
    .option('--log <file>', 'keep what is typed here, and go on from it; the end of input then only pauses')
    .addHelpText('after', '\nExample:\n  harmflow play --seed 7 --number 3')
    .action(handlePlay);
