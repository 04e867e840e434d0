import { Command } from 'commander';
import type { CatalogueVersion } from '../catalog/version';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { addServices, findCatalogue, setDeployment } from '../workspace/catalogues/catalogues';
import { loadCorrections } from '../workspace/catalogues/corrections';
import { type ImportPlan, type PlannedService, planImport } from '../workspace/catalogues/import-plan';
import { withWorkspace } from '../workspace/open';
import type { Workspace } from '../workspace/workspace';
import { jsonOption, print, table, warn } from './io';
import { loadRecipesFile } from './load-recipes';
import { readFile, readSources, SOURCES_HELP, type SourceOptions, withSourceOptions } from './sources';

interface Options extends SourceOptions {
  recipes?: string;
  replace?: boolean;
  preview?: boolean;
  json?: boolean;
}

function describePlan({ catalogue, services }: ImportPlan): string[] {
  return services.map(({ name, tools, match }) => {
    const adds = `Adds ${name} to "${catalogue}", with ${counted(tools, 'tool')}.`;
    if (!match) return adds;
    return match.isSameName
      ? `Replaces ${name} in "${catalogue}": ${match.difference}.`
      : `${adds} It looks like another copy of ${match.name}, which stays. To replace that one, name the file after it.`;
  });
}

const summarise = ({ name, tools, match }: PlannedService): object => ({
  name,
  tools,
  replaces: match?.isSameName ?? false,
  copyOf: match && !match.isSameName ? match.name : undefined,
});

async function showPlan(sources: string[], options: Options): Promise<void> {
  if (sources.length === 0) throw new InputError('--preview needs something to import.');
  const { services } = await readSources(sources, options);
  const plan = await withWorkspace((workspace) => planImport(workspace, services, options.catalogue));
  const skipped = services.flatMap((service) => service.skipped);
  print(options.json, { name: plan.catalogue, services: plan.services.map(summarise), skipped }, () => [
    ...describePlan(plan),
    'Nothing was imported.',
  ]);
}

async function store(
  workspace: Workspace,
  sources: string[],
  options: Options,
): Promise<{ version: CatalogueVersion; services: PlannedService[] }> {
  const { catalogue, corrections, deployment, recipes } = options;
  if (sources.length > 0) {
    const { services, ...amendments } = await readSources(sources, options);
    const plan = await planImport(workspace, services, catalogue);
    // It never asks, since scripts import again and again, and the version before keeps what is replaced.
    warn(describePlan(plan).join('\n'));
    return {
      services: plan.services,
      version: await addServices(workspace, services, { name: catalogue, ...amendments }),
    };
  }
  if (!catalogue || !(corrections ?? deployment ?? recipes))
    throw new InputError('Give something to import, or --catalogue with --corrections, --deployment or --recipes.');
  if (corrections) await loadCorrections(workspace, catalogue, readFile(corrections));
  if (deployment) await setDeployment(workspace, catalogue, readFile(deployment));
  return { services: [], version: await findCatalogue(workspace, catalogue) };
}

async function add(sources: string[], options: Options): Promise<void> {
  if (options.preview) return showPlan(sources, options);
  const { version, services } = await withWorkspace(async (workspace) => {
    const stored = await store(workspace, sources, options);
    if (options.recipes) await loadRecipesFile(workspace, stored.version.catalogue, options.recipes, options.replace);
    return stored;
  });
  const { catalogue, name, number } = version;
  const skipped = services.flatMap((service) => service.skipped);
  print(options.json, { catalogue, name, version: number, services: services.map(summarise), skipped }, () => [
    `Imported into "${name}", now at version ${number}`,
    ...table(services.map((service) => [service.name, counted(service.tools, 'tool')])),
    `To explore it, start harmflow and open /?catalogue=${catalogue}`,
  ]);
}

export const addCommand = (): Command =>
  withSourceOptions(new Command('add'))
    .description('import tools into a catalogue, to explore in the web app')
    .argument('[sources...]', SOURCES_HELP)
    .option('--catalogue <name>', "the catalogue to make or add to (default: the services' names)")
    .option('--recipes <file>', 'a recipes or scenarios file, to save in the catalogue')
    .option('--replace', 'let --recipes replace saved recipes of the same names, without asking')
    .option('--preview', 'say what would be added, replaced and skipped, and store nothing')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow add mail.json crm.yaml --catalogue "Support agent"\n' +
        '  harmflow add http://127.0.0.1:8000/mcp\n  harmflow add --stdio files -- node server.js',
    )
    .action(add);
