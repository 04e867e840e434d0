import { Command } from 'commander';
import { formatCount } from '../support/text';
import { acceptWithheldTool, loadWithheldTools, type WithheldTool } from '../workspace/gateway/withheld';
import { withWorkspace } from '../workspace/open';
import { createJsonOption, printJsonOrText, printLine } from './io';

const formatWithheldTool = ({ tool, gateway, isNew, diff, flags, maskedLength, digest }: WithheldTool): string[] => [
  `${tool} ${isNew ? 'is new' : 'has changed'}, in ${gateway}`,
  ...diff.map(({ sign, text }) => `  ${sign} ${text}`),
  ...flags.map(({ where, sentence, reason }) => `  In ${where}. ${reason} “${sentence}”`),
  ...(maskedLength > 0
    ? [`  ${formatCount(maskedLength, 'character')} that look like credentials are masked. Read them at the server.`]
    : []),
  `  To accept it: harmflow gateway-tools accept ${digest}`,
];

const handleList = ({ json }: { json?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const withheld = await loadWithheldTools(workspace);
    printJsonOrText(json, { withheld }, () =>
      withheld.length > 0
        ? [withheld.map((each) => formatWithheldTool(each).join('\n')).join('\n\n')]
        : ['No tool is withheld.'],
    );
  });

const handleAccept = (digests: string[]): Promise<void> =>
  withWorkspace(async (workspace) => {
    for (const digest of digests) printLine(`Accepted ${await acceptWithheldTool(workspace, digest)}.`);
  });

export function createGatewayToolsCommand(): Command {
  const command = new Command('gateway-tools')
    .description('see and accept the tool definitions that a gateway withholds')
    .addHelpText('after', '\nExample:\n  harmflow gateway-tools list');
  command
    .command('list')
    .description('each new or changed definition, as a diff')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow gateway-tools list --json')
    .action(handleList);
  command
    .command('accept <digests...>')
    .description('pin the definitions that `list` showed with these digests')
    .addHelpText('after', '\nExample:\n  harmflow gateway-tools accept DIGEST')
    .action(handleAccept);
  return command;
}
