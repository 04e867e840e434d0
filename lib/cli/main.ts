import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { onStorageFault } from '../store/faults';
import { isInputError } from '../support/errors';
import { reasonOf } from '../support/files';
import { addCommand } from './add';
import { analyseCommand } from './analyse';
import { auditCommand } from './audit';
import { campaignCommand } from './campaign';
import { catalogueCommand } from './catalogue';
import { chokeCommand } from './choke';
import { diffCommand } from './diff';
import { findingsCommand } from './findings';
import { graphCommand } from './graph';
import { warn } from './io';
import { judgeCommand } from './judge';
import { playCommand } from './play';
import { policyCommand } from './policy';
import { proveCommand } from './prove';
import { reportCommand } from './report';
import { runCommand } from './run';
import { scenariosCommand } from './scenarios';
import { serveCommand } from './serve';
import { settingsCommand } from './settings';
import { traceCommand } from './trace';
import { exportCommand, importCommand } from './transfer';
import { workerCommand } from './worker';

const ERROR_STATUS = 2;

const program = new Command('harmflow')
  .description('Find the chains of tool calls through which an AI agent can do harm.')
  .version(version)
  .addHelpText('after', '\nExamples:\n  harmflow\n  harmflow run --target careless --count 20\n  harmflow run --help');
const commands = [
  serveCommand(),
  addCommand(),
  catalogueCommand(),
  graphCommand(),
  scenariosCommand(),
  runCommand(),
  campaignCommand(),
  findingsCommand(),
  chokeCommand(),
  policyCommand(),
  proveCommand(),
  workerCommand(),
  playCommand(),
  auditCommand(),
  judgeCommand(),
  reportCommand(),
  traceCommand(),
  diffCommand(),
  analyseCommand(),
  settingsCommand(),
  exportCommand(),
  importCommand(),
];
for (const command of commands) program.addCommand(command);

const withSubcommands = (command: Command): Command[] => [command, ...command.commands.flatMap(withSubcommands)];
for (const command of withSubcommands(program)) command.exitOverride();

function fail(message: string): never {
  warn(`${process.stderr.isTTY ? '\n' : ''}${message}`);
  process.exit(ERROR_STATUS);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  error.code === 'EPIPE' ? process.exit(0) : fail(`Cannot write the output: ${reasonOf(error)}.`),
);

// At a limit on file size the write fails, and is reported. With no listener, signal-exit would end the process unheard.
process.on('SIGXFSZ', () => {});

// Background work would try again for ever, and a campaign goes on from what is stored, so a command leaves at once.
// A worker, and the web app once it is up, stay until the fault is mended.
const stay = onStorageFault(({ fault, message }) => fault === 'busy' || fail(message));
program.hook('preAction', (_, command) => (command.name() === 'worker' ? stay() : undefined));

// Commander's own default command would take a mistyped command for one of its arguments.
const args = process.argv.slice(2);
const serves = args.length === 0 || serveCommand().options.some(({ long }) => long === args[0]?.split('=')[0]);

try {
  await program.parseAsync(serves ? ['serve', ...args] : args, { from: 'user' });
} catch (error) {
  if (isInputError(error)) warn(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : ERROR_STATUS;
}
stay();
