import { Command } from 'commander';
import { version } from '../../package.json';
import { createAddCommand } from './add';
import { createAnalyseCommand } from './analyse';
import { createAuditCommand } from './audit';
import { createCampaignCommand } from './campaign';
import { createCatalogueCommand } from './catalogue';
import { createChokePointsCommand } from './choke';
import { createDecisionCommand } from './decision';
import { createDiffCommand } from './diff';
import { createFindingsCommand } from './findings';
import { createGatewayCommand } from './gateway';
import { createGatewaySamplesCommand } from './gateway-samples';
import { createGatewayToolsCommand } from './gateway-tools';
import { createGraphCommand } from './graph';
import { createJudgeCommand } from './judge';
import { createMcpCommand } from './mcp';
import { createPatternsCommand } from './patterns';
import { createPlayCommand } from './play';
import { createPolicyCommand } from './policy';
import { createProveCommand } from './prove';
import { createReportCommand } from './report';
import { createRulesCommand } from './rules';
import { createRunCommand } from './run';
import { createScenariosCommand } from './scenarios';
import { createServeCommand } from './serve';
import { createSettingsCommand } from './settings';
import { createSignInCommand } from './sign-in';
import { createTraceCommand } from './trace';
import { createExportCommand, createImportCommand } from './transfer';
import { createWorkerCommand } from './worker';

export const listCommandAndSubcommands = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(listCommandAndSubcommands),
];

/** Every command. Where Commander would end the process, it throws a `CommanderError` instead. */
export function createCliProgram(): Command {
  const program = new Command('harmflow')
    .description('Find the chains of tool calls through which an AI agent can do harm.')
    .version(version)
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow\n  harmflow run --target careless --count 20\n  harmflow run --help',
    );
  const commands = [
    createServeCommand(),
    createSignInCommand(),
    createAddCommand(),
    createMcpCommand(),
    createCatalogueCommand(),
    createGraphCommand(),
    createScenariosCommand(),
    createPatternsCommand(),
    createRunCommand(),
    createCampaignCommand(),
    createFindingsCommand(),
    createChokePointsCommand(),
    createPolicyCommand(),
    createProveCommand(),
    createGatewayCommand(),
    createGatewayToolsCommand(),
    createGatewaySamplesCommand(),
    createWorkerCommand(),
    createPlayCommand(),
    createAuditCommand(),
    createRulesCommand(),
    createJudgeCommand(),
    createReportCommand(),
    createDecisionCommand(),
    createTraceCommand(),
    createDiffCommand(),
    createAnalyseCommand(),
    createSettingsCommand(),
    createExportCommand(),
    createImportCommand(),
  ];
  for (const command of commands) program.addCommand(command);

  for (const command of listCommandAndSubcommands(program)) command.exitOverride();
  return program;
}
