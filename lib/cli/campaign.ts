import { Command } from 'commander';
import { ofN } from '../campaign/figures';
import { runsIn } from '../campaign/settings';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { campaignsPage } from '../workspace/campaigns/campaign-results';
import { cancelCampaign, findCampaign, pauseCampaign, resumeCampaign } from '../workspace/campaigns/campaigns';
import { BUILTIN, findCatalogue } from '../workspace/catalogues/catalogues';
import { deleteCampaign, sizeOfCampaign } from '../workspace/data/deletion';
import { withWorkspace } from '../workspace/open';
import { resetLearning } from '../workspace/runs/learning';
import { type BudgetOptions, budgetIn, withBudgetOptions } from './campaign-options';
import { confirmDeletion, yesOption } from './confirm';
import { follow, showCampaign } from './follow';
import { type GateOptions, gateFor, withGateOptions } from './gate';
import { jsonOption, print, say, table } from './io';

interface Options {
  json?: boolean;
}

async function list({ json }: Options): Promise<void> {
  const { campaigns: listed } = await withWorkspace((workspace) => campaignsPage(workspace, 1));
  const campaigns = listed.map(({ id, settings, version, status, progress, createdAt }) => ({
    id,
    name: settings.name,
    catalogue: version.name,
    targets: settings.entrants.map(({ target }) => target.name),
    status,
    done: progress.done,
    total: runsIn(settings),
    createdAt,
  }));
  print(json, { campaigns }, () =>
    campaigns.length === 0
      ? ['There is no campaign yet. `harmflow run` starts one.']
      : table(
          campaigns.map((each) => [
            each.id,
            each.status,
            `${ofN({ count: each.done, n: each.total })} runs`,
            each.targets.join(', '),
            each.name ?? each.catalogue,
          ]),
        ),
  );
}

const show = (id: string, options: Options & GateOptions): Promise<void> =>
  withWorkspace(async (workspace) => {
    const [campaign, gate] = [await findCampaign(workspace, id), gateFor(options)];
    if (gate && (campaign.status !== 'done' || campaign.note))
      throw new InputError(
        `The gate cannot pass a campaign that has not finished. ${campaign.note ?? `It is ${campaign.status}.`}`,
      );
    const checked = await gate?.(workspace, id);
    await showCampaign(workspace, campaign, options.json, checked?.gate);
    checked?.conclude();
  });

const resume = (id: string, options: Options & BudgetOptions): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { entrants } = (await findCampaign(workspace, id)).settings;
    const attaches = entrants.some(({ target }) => target.kind === 'attach');
    const begin = (): Promise<string> => resumeCampaign(workspace, id, budgetIn(options)).then(() => id);
    await follow(workspace, begin, { json: options.json, attaches });
  });

async function pause(id: string): Promise<void> {
  await withWorkspace((workspace) => pauseCampaign(workspace, id));
  say(`Paused. Any runs in hand will be finished.\nTo go on: harmflow campaign resume ${id}`);
}

async function cancel(id: string): Promise<void> {
  await withWorkspace((workspace) => cancelCampaign(workspace, id));
  say('Cancelled. Its runs are kept.');
}

const forget = (target: string, { catalogue }: { catalogue: string }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { id, name } = await findCatalogue(workspace, catalogue);
    const count = await resetLearning(workspace, id, target);
    say(
      count === 0
        ? `Nothing has been learned about a target named "${target}" on the latest version of ${name}.`
        : `Forgot what ${counted(count, 'run')} of ${target} on ${name} had taught. The runs are kept.`,
    );
  });

const remove = (id: string, { yes }: { yes?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const what = `campaign ${id}, with ${counted(await sizeOfCampaign(workspace, id), 'run')}`;
    await confirmDeletion(what, yes);
    await deleteCampaign(workspace, id);
    say(`Deleted ${what}.`);
  });

export function campaignCommand(): Command {
  const command = new Command('campaign')
    .description('list, show, pause, resume, cancel or delete the campaigns that `run` and the page start')
    .addHelpText('after', '\nExample:\n  harmflow campaign resume CAMPAIGN --max-dollars 20');
  const subcommand = (usage: string, description: string, example: string): Command =>
    command.command(usage).description(description).addHelpText('after', `\nExample:\n  harmflow campaign ${example}`);
  subcommand('list', 'the latest campaigns', 'list --json').addOption(jsonOption()).action(list);
  withGateOptions(
    subcommand(
      'show <id>',
      "a campaign's summary so far, and its gate after any reviews",
      'show CAMPAIGN --fail-on high',
    ),
  )
    .addOption(jsonOption())
    .action(show);
  withBudgetOptions(
    subcommand(
      'resume <id>',
      'go on with one that was paused or cut short, and wait for it',
      'resume CAMPAIGN --max-dollars 20',
    ),
  )
    .addOption(jsonOption())
    .action(resume);
  subcommand('pause <id>', 'start no more of its runs', 'pause CAMPAIGN').action(pause);
  subcommand('cancel <id>', 'stop it for good, keeping its runs', 'cancel CAMPAIGN').action(cancel);
  subcommand('delete <id>', 'delete a campaign or an audit, with its runs and their reviews', 'delete CAMPAIGN --yes')
    .addOption(yesOption())
    .action(remove);
  subcommand(
    'forget <target>',
    "reset what a target's campaigns have learned on a catalogue's latest version",
    'forget qwen3 --catalogue "Support agent"',
  )
    .option('--catalogue <name>', 'the catalogue', BUILTIN.name)
    .action(forget);
  return command;
}
