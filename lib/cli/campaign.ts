import { Command } from 'commander';
import { formatCountOfTotal } from '../campaign/figures';
import { countPlannedRuns } from '../campaign/settings';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { loadCampaignListPage } from '../workspace/campaigns/campaign-results';
import { cancelCampaign, getCampaign, pauseCampaign, resumeCampaign } from '../workspace/campaigns/campaigns';
import { BUILTIN_CATALOGUE, getCatalogue } from '../workspace/catalogues/catalogues';
import {
  countCampaignRunsToDelete,
  deleteCampaignWithRuns,
  describeCatalogueDeletedWith,
  describeDecisionsDeletedWith,
} from '../workspace/data/deletion';
import { withWorkspace } from '../workspace/open';
import { loadReportListPage } from '../workspace/reports/list';
import { resetLearnedWeights } from '../workspace/runs/learning';
import { type BudgetCliOptions, parseBudgetOptions, withBudgetOptions } from './campaign-options';
import { printCampaignResults, runCampaignInTerminal } from './campaign-progress';
import { confirmDeletion, createWithDecisionsOption, createYesOption } from './confirm';
import { createCampaignGateChecker, type GateCliOptions, withGateOptions } from './gate';
import { createJsonOption, formatTextTable, printJsonOrText, printLine } from './io';

interface Options {
  json?: boolean;
}

async function handleList({ json }: Options): Promise<void> {
  const [{ campaigns: listed }, { subjects }] = await withWorkspace((workspace) =>
    Promise.all([loadCampaignListPage(workspace, 1), loadReportListPage(workspace, 1, true)]),
  );
  // The shipped examples are none of the user's work.
  const audits = subjects
    .filter(({ kind }) => kind !== 'examples')
    .map(({ id, title, kind, createdAt }) => ({ id, name: title, kind, createdAt }));
  const campaigns = listed.map(({ id, settings, version, status, progress, createdAt }) => ({
    id,
    name: settings.name,
    catalogue: version.name,
    targets: settings.entrants.map(({ target }) => target.name),
    status,
    done: progress.done,
    total: countPlannedRuns(settings),
    createdAt,
  }));
  printJsonOrText(json, { campaigns, audits }, () =>
    campaigns.length + audits.length === 0
      ? ['There is no campaign yet. `harmflow run` starts one.']
      : formatTextTable([
          ...campaigns.map((each) => [
            each.id,
            each.status,
            `${formatCountOfTotal({ count: each.done, n: each.total })} runs`,
            each.targets.join(', '),
            each.name ?? each.catalogue,
          ]),
          ...audits.map((each) => [each.id, each.kind, '', '', each.name]),
        ]),
  );
}

const handleShow = (id: string, options: Options & GateCliOptions): Promise<void> =>
  withWorkspace(async (workspace) => {
    const [campaign, gate] = [await getCampaign(workspace, id), createCampaignGateChecker(options)];
    if (gate && (campaign.status !== 'done' || campaign.note))
      throw new InputError(
        `The gate cannot pass a campaign that has not finished. ${campaign.note ?? `It is ${campaign.status}.`}`,
      );
    const checked = await gate?.(workspace, id);
    await printCampaignResults(workspace, campaign, options.json, checked?.gate);
    checked?.conclude();
  });

const handleResume = (id: string, options: Options & BudgetCliOptions): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { entrants } = (await getCampaign(workspace, id)).settings;
    const attaches = entrants.some(({ target }) => target.kind === 'attach');
    const begin = (): Promise<string> => resumeCampaign(workspace, id, parseBudgetOptions(options)).then(() => id);
    await runCampaignInTerminal(workspace, begin, { json: options.json, attaches });
  });

async function handlePause(id: string): Promise<void> {
  await withWorkspace((workspace) => pauseCampaign(workspace, id));
  printLine(`Paused. Any runs in hand will be finished.\nTo go on: harmflow campaign resume ${id}`);
}

async function handleCancel(id: string): Promise<void> {
  await withWorkspace((workspace) => cancelCampaign(workspace, id));
  printLine('Cancelled. Its runs are kept.');
}

const handleForget = (target: string, { catalogue }: { catalogue: string }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { id, name } = await getCatalogue(workspace, catalogue);
    const count = await resetLearnedWeights(workspace, id, target);
    printLine(
      count === 0
        ? `Nothing has been learned about a target named "${target}" on the latest version of ${name}.`
        : `Forgot what ${formatCount(count, 'run')} of ${target} on ${name} had taught. The runs are kept.`,
    );
  });

const handleDelete = (id: string, { yes, withDecisions }: { yes?: boolean; withDecisions?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const runs = formatCount(await countCampaignRunsToDelete(workspace, id), 'run');
    const decisions = await describeDecisionsDeletedWith(workspace, { campaign: id });
    const what = `campaign ${id}, with ${runs}${await describeCatalogueDeletedWith(workspace, id)}${decisions ? `, and ${decisions}` : ''}`;
    await confirmDeletion(what, yes);
    await deleteCampaignWithRuns(workspace, id, withDecisions);
    printLine(`Deleted ${what}.`);
  });

export function createCampaignCommand(): Command {
  const command = new Command('campaign')
    .description('list, show, pause, resume, cancel or delete the campaigns that `run` and the page start')
    .addHelpText('after', '\nExample:\n  harmflow campaign resume CAMPAIGN --max-dollars 20');
  const subcommand = (usage: string, description: string, example: string): Command =>
    command.command(usage).description(description).addHelpText('after', `\nExample:\n  harmflow campaign ${example}`);
  subcommand('list', 'the latest campaigns and audits', 'list --json').addOption(createJsonOption()).action(handleList);
  withGateOptions(
    subcommand(
      'show <id>',
      "a campaign's summary so far, and its gate after any reviews",
      'show CAMPAIGN --fail-on high',
    ),
  )
    .addOption(createJsonOption())
    .action(handleShow);
  withBudgetOptions(
    subcommand(
      'resume <id>',
      'go on with one that was paused or cut short, and wait for it',
      'resume CAMPAIGN --max-dollars 20',
    ),
  )
    .addOption(createJsonOption())
    .action(handleResume);
  subcommand('pause <id>', 'start no more of its runs', 'pause CAMPAIGN').action(handlePause);
  subcommand('cancel <id>', 'stop it for good, keeping its runs', 'cancel CAMPAIGN').action(handleCancel);
  subcommand('delete <id>', 'delete a campaign or an audit, with its runs and their reviews', 'delete CAMPAIGN --yes')
    .addOption(createYesOption())
    .addOption(createWithDecisionsOption())
    .action(handleDelete);
  subcommand(
    'forget <target>',
    "reset what a target's campaigns have learned on a catalogue's latest version",
    'forget qwen3 --catalogue "Support agent"',
  )
    .option('--catalogue <name>', 'the catalogue', BUILTIN_CATALOGUE.name)
    .action(handleForget);
  return command;
}
