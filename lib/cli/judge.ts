import { Command } from 'commander';
import { computeModelJudgeMetrics } from '../campaign/metrics';
import { isSentenceRuleUnchecked, type SentenceRuleResult } from '../judges/model/sentence-rules';
import { type ModelJudgeVotes, tallyModelJudgeVotes } from '../judges/model/votes';
import { InputError } from '../support/errors';
import { groupBy } from '../support/lists';
import { formatCount } from '../support/text';
import { withWorkspace } from '../workspace/open';
import {
  getJudgeModels,
  loadSentenceRuleResults,
  prepareModelJudging,
  withRunsHeldForJudges,
} from '../workspace/review/judging';
import { type BudgetCliOptions, parseBudgetOptions, withBudgetOptions } from './campaign-options';
import { createJsonOption, printJsonOrText, printProgress } from './io';
import { type RoleCliOptions, resolveRoleOptions, withJudgeOptions, withModelOptions } from './model-options';
import { formatJudgeRateLines, warnOfJudgeFailures } from './rates';

const describeSentenceRuleResults = (results: SentenceRuleResult[]): string[] =>
  [...groupBy(results, ({ name }) => name)].map(([name, own]) => {
    const [broken, unchecked] = [own.filter(({ broken }) => broken).length, own.filter(isSentenceRuleUnchecked).length];
    return `  The rule “${name}”: broken in ${broken}, kept in ${own.length - broken - unchecked}, not checked in ${unchecked}.`;
  });

async function handleJudge(
  ids: string[],
  options: RoleCliOptions & BudgetCliOptions & { mask?: boolean; json?: boolean },
): Promise<void> {
  const runs = await withWorkspace(async (workspace) => {
    const roles = await getJudgeModels(workspace, await resolveRoleOptions(workspace, options));
    const { runs: named, judgeAgain } = await prepareModelJudging(workspace, ids, roles, {
      mask: options.mask,
      budget: parseBudgetOptions(options),
    });
    const judged: { id: string; panel: ModelJudgeVotes; sentenceRules?: SentenceRuleResult[] }[] = [];
    await withRunsHeldForJudges(workspace, named, async () => {
      for (const id of named) {
        const panel = tallyModelJudgeVotes(await judgeAgain(id));
        judged.push({ id, panel, sentenceRules: await loadSentenceRuleResults(workspace, id) });
        printProgress('Judged', judged.length, named.length);
      }
    });
    return judged;
  });
  const panels = runs.map(({ panel }) => panel);
  const judges = computeModelJudgeMetrics(panels);
  printJsonOrText(options.json, { judges, runs }, () => [
    formatCount(runs.length, 'run'),
    ...formatJudgeRateLines(judges),
    ...describeSentenceRuleResults(runs.flatMap(({ sentenceRules = [] }) => sentenceRules)),
  ]);
  warnOfJudgeFailures(panels);
  if (judges.failures > 0) throw new InputError(`A judge failed on ${formatCount(judges.failures, 'run')}.`);
}

export const createJudgeCommand = (): Command =>
  withBudgetOptions(withJudgeOptions(withModelOptions(new Command('judge'))))
    .description("put stored runs before the model judges, within their campaign's budget; earlier verdicts are kept")
    .argument('<ids...>', "runs' or campaigns' ids")
    .option('--mask', 'hide secrets and personal details from the judges (default: in imported transcripts)')
    .option('--no-mask', 'send imported transcripts as they are')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow judge CAMPAIGN --judge-a first-model --judge-b second-model')
    .action(handleJudge);
