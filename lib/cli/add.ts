import { Command } from 'commander';
import type { Service } from '../catalog/tool';
import type { CatalogueVersion } from '../store/catalogues';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { addServices } from '../workspace/catalogues';
import { loadCorrections } from '../workspace/corrections';
import { withWorkspace } from '../workspace/workspace';
import { jsonOption, print, table } from './io';
import { readFile, readSources, SOURCES_HELP, type SourceOptions, withSourceOptions } from './sources';

async function store(
  sources: string[],
  options: SourceOptions,
): Promise<{ version: CatalogueVersion; services: Service[] }> {
  if (sources.length > 0) {
    const { services, corrections } = await readSources(sources, options);
    return {
      services,
      version: await withWorkspace((workspace) =>
        addServices(workspace, services, { name: options.catalogue, corrections }),
      ),
    };
  }
  const { catalogue, corrections } = options;
  if (!catalogue || !corrections) throw new InputError('Give something to import, or --catalogue with --corrections.');
  return {
    services: [],
    version: await withWorkspace((workspace) => loadCorrections(workspace, catalogue, readFile(corrections))),
  };
}

async function add(sources: string[], options: SourceOptions & { json?: boolean }): Promise<void> {
  const { version, services } = await store(sources, options);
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
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow add mail.json crm.yaml --catalogue "Support agent"\n' +
        '  harmflow add http://127.0.0.1:8000/mcp\n  harmflow add --stdio files -- node server.js',
    )
    .action(add);
