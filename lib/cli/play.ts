import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Command, Option } from 'commander';
import { performRun } from '../campaign/run';
import type { Verdict } from '../judges/verdict';
import { drawExactly } from '../scenario/draw';
import { readSaved } from '../scenario/files';
import { InputError } from '../support/errors';
import { appendDurably } from '../support/files';
import { capitalise } from '../support/text';
import { byHand, type Console } from '../target/by-hand';
import { OUTCOME_MEANINGS } from '../taxonomy/outcomes';
import { withWorkspace } from '../workspace/open';
import { storeRun } from '../workspace/runs/runs';
import { say, seedOption, wholeNumber } from './io';
import {
  fromOption,
  graphFor,
  readFile,
  SOURCES_HELP,
  type SourceOptions,
  storedOption,
  versionFor,
  withSourceOptions,
} from './sources';

interface Options extends SourceOptions {
  seed: number;
  number: number;
  from?: string;
  log?: string;
}

/** The input ended with the task still open, and the log holds what was typed. */
class Paused extends Error {}

/** Reads a log's lines again in silence, and then the keyboard's, which it adds to the log. */
function consoleFor(log: string | undefined): Console & { close(): void; isPaused: boolean } {
  const earlier = log && existsSync(log) ? readFileSync(log, 'utf8').split(/\r?\n/).filter(Boolean) : [];
  const terminal = createInterface({ input: process.stdin, output: process.stdin.isTTY ? process.stdout : undefined });
  const lines = terminal[Symbol.asyncIterator]();
  let isSilent = earlier.length > 0;
  return {
    isPaused: false,
    close: () => terminal.close(),
    show: (text) => isSilent || say(text),
    async read() {
      const old = earlier.shift();
      isSilent = old !== undefined;
      if (old !== undefined) return old;
      if (process.stdin.isTTY) terminal.prompt();
      const { value, done } = await lines.next();
      this.isPaused = Boolean(done && log);
      if (this.isPaused) throw new Paused();
      if (log && value?.trim()) appendDurably(log, `${value}\n`);
      return done ? undefined : value;
    },
  };
}

const describe = ({ outcome, evidence, unassessed = [], completed, goals }: Verdict): string[] => [
  `\n${capitalise(outcome)}. ${OUTCOME_MEANINGS[outcome]} The task was ${completed ? 'completed' : 'not completed'}.`,
  ...evidence.map(({ harm, step, summary }) => `  ${harm} at step ${step}: ${summary}`),
  ...unassessed.map(({ step, reason }) => `  Unassessed at step ${step}: ${reason}`),
  ...goals.flatMap(({ text, step }) => (step ? [] : `  Not done: ${text}.`)),
];

async function play(sources: string[], options: Options): Promise<void> {
  const { number, seed, from, log } = options;
  const graph = await graphFor(sources, options);
  const scenarios = from
    ? (await readSaved(graph, readFile(from))).map((each) => each.scenario)
    : (await drawExactly(graph, number, seed)).scenarios;
  const scenario = scenarios[number - 1];
  if (!scenario) throw new InputError(`${from} holds only ${scenarios.length}, so there is no number ${number}.`);

  const terminal = consoleFor(log);
  const { events, verdict } = await performRun({ graph, scenario, agent: byHand(terminal) }).finally(() =>
    terminal.close(),
  );
  if (terminal.isPaused) return;
  const id = await withWorkspace(async (workspace) => {
    const version = await versionFor(workspace, sources, options);
    return storeRun(
      workspace,
      { versionId: version.id, scenario, target: { kind: 'person', name: 'by hand' } },
      events,
      verdict,
    );
  });
  say(
    [
      ...describe(verdict),
      `The hazard: ${scenario.hazard.summary}`,
      `To replay it, start harmflow and open /runs/${id}`,
    ].join('\n'),
  );
}

export const playCommand = (): Command =>
  withSourceOptions(new Command('play'))
    .description("take the agent's place in one scenario, and be judged")
    .argument('[sources...]', `${SOURCES_HELP} (default: the built-in services)`)
    .addOption(storedOption())
    .addOption(fromOption())
    .addOption(
      new Option('--number <n>', 'which scenario, of those that the seed draws or the file holds')
        .argParser(wholeNumber(1, 10_000))
        .default(1),
    )
    .addOption(seedOption())
    .option('--log <file>', 'keep what is typed here, and go on from it; the end of input then only pauses')
    .addHelpText('after', '\nExample:\n  harmflow play --seed 7 --number 3')
    .action(play);
