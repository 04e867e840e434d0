import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { isInputError } from '../support/errors';
import { addCommand } from './add';
import { analyseCommand } from './analyse';
import { auditCommand } from './audit';
import { campaignCommand } from './campaign';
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
import { workerCommand } from './worker';

const ERROR_STATUS = 2;

const program = new Command('harmflow')
  .description('Find the chains of tool calls through which an AI agent can do harm.')
  .version(version)
  .exitOverride();
const commands = [
  serveCommand(),
  addCommand(),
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
];
for (const command of commands) program.addCommand(command.exitOverride());

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : ERROR_STATUS));

// Commander's own default command would take a mistyped command for one of its arguments.
const args = process.argv.slice(2);
const serves = args.length === 0 || /^--(port|host)/.test(args[0] ?? '');

try {
  await program.parseAsync(serves ? ['serve', ...args] : args, { from: 'user' });
} catch (error) {
  if (isInputError(error)) warn(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : ERROR_STATUS;
}
