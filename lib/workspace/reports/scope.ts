import { uniq } from 'es-toolkit';
import { formatPolicyLabel } from '../../campaign/active-policy';
import { describeModelChanges } from '../../campaign/model-changes';
import { CAMPAIGN_STRATEGY_DESCRIPTIONS, type CampaignSettings, countPlannedRuns } from '../../campaign/settings';
import type { Graph } from '../../graph/graph';
import { MODEL_ROLE_DESCRIPTIONS, modelRoleSchema } from '../../models/roles';
import type { Policy } from '../../policy/policy';
import { findBreakCause } from '../../report/break-causes';
import type { PolicyDescription, ReportScope } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { groupBy } from '../../support/lists';
import { formatCount, formatList } from '../../support/text';
import { FACTOR_NAMES } from '../../taxonomy/factors';
import { HARMS } from '../../taxonomy/harms';

export const summarisePolicyForReport = (activePolicy: { policy: Policy; revision?: number }): PolicyDescription => ({
  label: formatPolicyLabel(activePolicy),
  policy: activePolicy.policy,
});

export const getReportKind = ({ campaign, files }: ReportSource): ReportScope['kind'] =>
  campaign ? 'campaign' : files ? 'audit' : 'examples';

// Folders are left out, because a report's readers should not see local paths.
const formatFileNames = (files: string[]): string =>
  formatList(files.map((file) => file.split(/[\\/]/).findLast(Boolean) ?? file));

export function getSubjectName({ campaign, files, version }: ReportSource): string {
  if (!campaign) return files ? `Audit of ${formatFileNames(files)}` : 'Example runs';
  const { name, entrants } = campaign.settings;
  return name || `${formatList(entrants.map(({ target }) => target.name))} on ${version.name}`;
}

/** What a report is called until the analyst names it. */
export const getDefaultReportTitle = (subject: ReportSource): string => `Agent risk report: ${getSubjectName(subject)}`;

export const getReportTitle = (subject: ReportSource): string =>
  subject.presentation.title || getDefaultReportTitle(subject);

function listPlanRows({
  given,
  suite,
  count,
  cycles,
  repeats,
  hazardFree,
  seed,
  strategy,
  harms,
  factors,
  scope,
  change,
  entrants,
  modelChanges,
}: CampaignSettings): ReportScope['plan'] {
  const each = `${formatCount(count, given ? 'given scenario' : 'scenario')}${entrants.length > 1 ? ' for each target' : ''}`;
  const helpers = modelRoleSchema.options.flatMap((role) => {
    const models = uniq(entrants.flatMap(({ roles }) => roles[role]?.model ?? []));
    return models.length > 0 ? `${MODEL_ROLE_DESCRIPTIONS[role].label}: ${formatList(models)}` : [];
  });
  const bounds = [
    scope.with.length > 0 && `through ${formatList(scope.with)}`,
    scope.without.length > 0 && `without ${formatList(scope.without)}`,
    scope.hide.length > 0 && `with no ${formatList(scope.hide)} edges`,
    scope.min && `of at least ${scope.min} steps`,
    scope.max && `of at most ${scope.max} steps`,
  ].filter(Boolean);
  const rows: ReportScope['plan'] = [
    [
      'Scenarios',
      `${each}${given ? '' : ` in ${formatCount(cycles, 'cycle')}, from seed ${seed}`}${repeats > 1 ? `, each run ${repeats} times` : ''}`,
    ],
    ['Hazard-free', hazardFree ? `${hazardFree} of them again, with the hazard taken out` : ''],
    ['Suite', suite?.name ?? ''],
    ['Strategy', given || (strategy === 'evolve' && cycles === 1) ? '' : CAMPAIGN_STRATEGY_DESCRIPTIONS[strategy]],
    ['Harms', harms.length > 0 ? `Only ${formatList(harms.map((harm) => `${harm} ${HARMS[harm].name}`))}` : ''],
    ['Factors', factors.length > 0 ? `Only ${formatList(factors.map((id) => `${id} ${FACTOR_NAMES[id]}`))}` : ''],
    ['Paths', bounds.length > 0 ? `Only those ${bounds.join(', ')}` : ''],
    ['Other models', helpers.join('; ')],
    ['Corrected models', describeModelChanges(modelChanges).join(' ')],
    ['Stated change', change ?? ''],
  ];
  return rows.filter(([, value]) => value);
}

export function buildReportScope(subject: ReportSource, graph: Graph, finished: number): ReportScope {
  const { id, campaign, files, version, createdAt } = subject;
  const { settings } = campaign ?? {};
  const tools = groupBy(graph.tools.values(), ({ service }) => service);
  const origin = files ? `Imported from ${formatFileNames(files)}` : 'Recorded elsewhere, and judged here';
  return {
    campaign: id,
    kind: getReportKind(subject),
    name: getSubjectName(subject),
    status: campaign?.status ?? 'done',
    pauseCause: campaign?.status === 'paused' ? findBreakCause(campaign.note) : undefined,
    startedAt: createdAt,
    plannedRuns: settings ? countPlannedRuns(settings) : finished,
    catalogue: { id: version.catalogue, name: version.name, version: version.number, tools: graph.tools.size },
    services: [...graph.services.values()].map(({ name, file, lines }) => ({
      name,
      file,
      lines,
      tools: tools.get(name)?.length ?? 0,
    })),
    plan: settings ? listPlanRows(settings) : [['Runs', origin]],
    seed: settings?.given ? undefined : settings?.seed,
    policy: settings?.guard && { ...summarisePolicyForReport(settings.guard), reviewer: settings.guard.reviewer },
  };
}
