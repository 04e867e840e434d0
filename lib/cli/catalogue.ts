import { Command } from 'commander';
import { formatCount } from '../support/text';
import { loadLatestCatalogues } from '../workspace/catalogues/catalogues';
import {
  deleteCatalogueWithRuns,
  describeCatalogueSize,
  describeDecisionsDeletedWith,
  getDeletableCatalogue,
  loadCatalogueSize,
} from '../workspace/data/deletion';
import { withWorkspace } from '../workspace/open';
import { confirmDeletion, createWithDecisionsOption, createYesOption } from './confirm';
import { createJsonOption, formatTextTable, printJsonOrText, printLine } from './io';

const handleList = ({ json }: { json?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const listed = await Promise.all(
      (await loadLatestCatalogues(workspace)).map(async ({ catalogue, name }) => ({
        id: catalogue,
        name,
        ...(await loadCatalogueSize(workspace, catalogue)),
      })),
    );
    printJsonOrText(json, { catalogues: listed }, () =>
      formatTextTable(
        listed.map(({ name, versions, runs }) => [name, formatCount(versions, 'version'), formatCount(runs, 'run')]),
      ),
    );
  });

const handleDelete = (key: string, { yes, withDecisions }: { yes?: boolean; withDecisions?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { catalogue, name } = await getDeletableCatalogue(workspace, key);
    const decisions = await describeDecisionsDeletedWith(workspace, { catalogue });
    const what = `"${name}", with ${describeCatalogueSize(await loadCatalogueSize(workspace, catalogue))}${decisions ? `, and ${decisions}` : ''}`;
    await confirmDeletion(what, yes);
    await deleteCatalogueWithRuns(workspace, catalogue, withDecisions);
    printLine(`Deleted ${what}.`);
  });

export function createCatalogueCommand(): Command {
  const command = new Command('catalogue')
    .description('list or delete the catalogues that `add` and the page make')
    .addHelpText('after', '\nExample:\n  harmflow catalogue list');
  command
    .command('list')
    .description('every catalogue, and how much it holds')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow catalogue list --json')
    .action(handleList);
  command
    .command('delete <name>')
    .description('delete a catalogue, with its versions, saved recipes, policies, campaigns and runs')
    .addOption(createYesOption())
    .addOption(createWithDecisionsOption())
    .addHelpText('after', '\nExample:\n  harmflow catalogue delete "Support agent" --yes')
    .action(handleDelete);
  return command;
}
