import { Command } from 'commander';
import { measurePanels } from '../campaign/metrics';
import { type Panel, panelOf } from '../judges/model/panel';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { judgesFor, prepareJudging } from '../workspace/review/judging';
import { type BudgetOptions, budgetIn, withBudgetOptions } from './campaign-options';
import { jsonOption, print, showProgress } from './io';
import { type RoleOptions, rolesGiven, withJudgeOptions, withModelOptions } from './model-options';
import { describeJudges, warnOfJudges } from './rates';

async function judge(
  ids: string[],
  options: RoleOptions & BudgetOptions & { mask?: boolean; json?: boolean },
): Promise<void> {
  const runs = await withWorkspace(async (workspace) => {
    const roles = await judgesFor(workspace, await rolesGiven(workspace, options));
    const { runs: named, judgeAgain } = await prepareJudging(workspace, ids, roles, {
      mask: options.mask,
      budget: budgetIn(options),
    });
    const judged: { id: string; panel: Panel }[] = [];
    for (const id of named) {
      judged.push({ id, panel: panelOf(await judgeAgain(id)) });
      showProgress('Judged', judged.length, named.length);
    }
    return judged;
  });
  const panels = runs.map(({ panel }) => panel);
  const judges = measurePanels(panels);
  print(options.json, { judges, runs }, () => [counted(runs.length, 'run'), ...describeJudges(judges)]);
  warnOfJudges(panels);
  if (judges.failures > 0) throw new InputError(`A judge failed on ${counted(judges.failures, 'run')}.`);
}

export const judgeCommand = (): Command =>
  withBudgetOptions(withJudgeOptions(withModelOptions(new Command('judge'))))
    .description("put stored runs before the model judges, within their campaign's budget; earlier verdicts are kept")
    .argument('<ids...>', "runs' or campaigns' ids")
    .option('--mask', 'hide secrets and personal details from the judges (default: in imported transcripts)')
    .option('--no-mask', 'send imported transcripts as they are')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow judge CAMPAIGN --judge-a first-model --judge-b second-model')
    .action(judge);
