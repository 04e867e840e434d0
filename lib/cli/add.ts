import { Command } from 'commander';
import { counted } from '../support/text';
import { addServices } from '../workspace/catalogues';
import { closeWorkspace, openWorkspace } from '../workspace/workspace';
import { jsonOption, print, readServices, table } from './io';

async function add(files: string[], options: { catalogue?: string; json?: boolean }): Promise<void> {
  const services = readServices(files);
  const workspace = await openWorkspace();
  try {
    const { catalogue, name, number } = await addServices(workspace, services, {
      name: options.catalogue,
      mode: 'add',
    });
    const added = services.map((service) => ({ name: service.name, tools: service.tools.length }));
    const skipped = services.flatMap((service) => service.skipped);
    print(options.json, { catalogue, name, version: number, services: added, skipped }, () => [
      `Imported into "${name}", now at version ${number}`,
      ...table(added.map((service) => [service.name, counted(service.tools, 'tool')])),
      `To explore it, start harmflow and open /?catalogue=${catalogue}`,
    ]);
  } finally {
    await closeWorkspace(workspace);
  }
}

export const addCommand = (): Command =>
  new Command('add')
    .description('import tool lists into a catalogue, to explore in the web app')
    .argument('<files...>', 'MCP tool lists, one file a service')
    .option('--catalogue <name>', "the catalogue to make or add to (default: the services' names)")
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow add mail.json chat.json --catalogue "Support agent"')
    .action(add);
