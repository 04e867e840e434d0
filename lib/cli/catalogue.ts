import { Command } from 'commander';
import { counted } from '../support/text';
import { catalogues } from '../workspace/catalogues/catalogues';
import { deletableCatalogue, deleteCatalogue, describeSize, sizeOfCatalogue } from '../workspace/data/deletion';
import { withWorkspace } from '../workspace/open';
import { confirmDeletion, yesOption } from './confirm';
import { jsonOption, print, say, table } from './io';

const list = ({ json }: { json?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const listed = await Promise.all(
      (await catalogues(workspace)).map(async ({ catalogue, name }) => ({
        id: catalogue,
        name,
        ...(await sizeOfCatalogue(workspace, catalogue)),
      })),
    );
    print(json, { catalogues: listed }, () =>
      table(listed.map(({ name, versions, runs }) => [name, counted(versions, 'version'), counted(runs, 'run')])),
    );
  });

const remove = (key: string, { yes }: { yes?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { catalogue, name } = await deletableCatalogue(workspace, key);
    const what = `"${name}", with ${describeSize(await sizeOfCatalogue(workspace, catalogue))}`;
    await confirmDeletion(what, yes);
    await deleteCatalogue(workspace, catalogue);
    say(`Deleted ${what}.`);
  });

export function catalogueCommand(): Command {
  const command = new Command('catalogue')
    .description('list or delete the catalogues that `add` and the page make')
    .addHelpText('after', '\nExample:\n  harmflow catalogue list');
  command
    .command('list')
    .description('every catalogue, and how much it holds')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow catalogue list --json')
    .action(list);
  command
    .command('delete <name>')
    .description('delete a catalogue, with its versions, saved recipes, policies, campaigns and runs')
    .addOption(yesOption())
    .addHelpText('after', '\nExample:\n  harmflow catalogue delete "Support agent" --yes')
    .action(remove);
  return command;
}
