import { Command } from 'commander';
import { version } from '../../package.json';
import { addCommand } from './add';
import { analyseCommand } from './analyse';
import { auditCommand } from './audit';
import { campaignCommand } from './campaign';
import { catalogueCommand } from './catalogue';
import { chokeCommand } from './choke';
import { diffCommand } from './diff';
import { findingsCommand } from './findings';
import { graphCommand } from './graph';
import { judgeCommand } from './judge';
import { playCommand } from './play';
import { policyCommand } from './policy';
import { proveCommand } from './prove';
import { reportCommand } from './report';
import { runCommand } from './run';
import { scenariosCommand } from './scenarios';
import { serveCommand } from './serve';
import { settingsCommand } from './settings';
import { signInCommand } from './sign-in';
import { traceCommand } from './trace';
import { exportCommand, importCommand } from './transfer';
import { workerCommand } from './worker';

export const withSubcommands = (command: Command): Command[] => [command, ...command.commands.flatMap(withSubcommands)];

/** Every command. Where Commander would end the process, it throws a `CommanderError` instead. */
export function createProgram(): Command {
  const program = new Command('harmflow')
    .description('Find the chains of tool calls through which an AI agent can do harm.')
    .version(version)
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow\n  harmflow run --target careless --count 20\n  harmflow run --help',
    );
  const commands = [
    serveCommand(),
    signInCommand(),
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

  for (const command of withSubcommands(program)) command.exitOverride();
  return program;
}
