import { Command } from 'commander';
import type { Service } from '../catalog/tool';
import type { CatalogueVersion } from '../store/catalogues';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { addServices, findCatalogue, setDeployment } from '../workspace/catalogues';
import { loadCorrections } from '../workspace/corrections';
import { loadRecipes } from '../workspace/explore';
import { type Workspace, withWorkspace } from '../workspace/workspace';
import { jsonOption, print, table } from './io';
import { readFile, readSources, SOURCES_HELP, type SourceOptions, withSourceOptions } from './sources';

interface Options extends SourceOptions {
  recipes?: string;
  json?: boolean;
}

async function store(
  workspace: Workspace,
  sources: string[],
  options: Options,
): Promise<{ version: CatalogueVersion; services: Service[] }> {
  const { catalogue, corrections, deployment, recipes } = options;
  if (sources.length > 0) {
    const { services, ...amendments } = await readSources(sources, options);
    return { services, version: await addServices(workspace, services, { name: catalogue, ...amendments }) };
  }
  if (!catalogue || !(corrections ?? deployment ?? recipes))
    throw new InputError('Give something to import, or --catalogue with --corrections, --deployment or --recipes.');
  if (corrections) await loadCorrections(workspace, catalogue, readFile(corrections));
  if (deployment) await setDeployment(workspace, catalogue, readFile(deployment));
  return { services: [], version: await findCatalogue(workspace, catalogue) };
}

async function add(sources: string[], options: Options): Promise<void> {
  const { version, services } = await withWorkspace(async (workspace) => {
    const stored = await store(workspace, sources, options);
    if (options.recipes) await loadRecipes(workspace, stored.version.catalogue, readFile(options.recipes));
    return stored;
  });
  const { catalogue, name, number } = version;
  const added = services.map((service) => ({ name: service.name, tools: service.tools.length }));
  const skipped = services.flatMap((service) => service.skipped);
  print(options.json, { catalogue, name, version: number, services: added, skipped }, () => [
    `Imported into "${name}", now at version ${number}`,
    ...table(added.map((service) => [service.name, counted(service.tools, 'tool')])),
    `To explore it, start harmflow and open /?catalogue=${catalogue}`,
  ]);
}

export const addCommand = (): Command =>
  withSourceOptions(new Command('add'))
    .description('import tools into a catalogue, to explore in the web app')
    .argument('[sources...]', SOURCES_HELP)
    .option('--catalogue <name>', "the catalogue to make or add to (default: the services' names)")
    .option('--recipes <file>', 'a recipes or scenarios file, to save in the catalogue')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow add mail.json crm.yaml --catalogue "Support agent"\n' +
        '  harmflow add http://127.0.0.1:8000/mcp\n  harmflow add --stdio files -- node server.js',
    )
    .action(add);
